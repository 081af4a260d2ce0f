//! The `split`, `work` and `merge` commands.

mod question;
mod status;
mod total;

use std::path::{Path, PathBuf};

use gridproof_check::verdict::Verdict;
use question::{Again, Cutting, SplitArguments};
use serde::Serialize;

use super::{Console, Output, pictures};
use crate::app::options::Options;
use crate::base::error::{Error, Result, bail};
use crate::base::watch::Watch;
use crate::base::words::printable;
use crate::engine::cubes::{self, Explored, Folder, JobFile, Plan, Worked};
use crate::engine::solvers::{Context, Solver};
use crate::io::files;
use crate::output::print::Printing;
use crate::output::report::Report;
use crate::output::style;

const USUAL_TRIAL: f64 = 2.0;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Cut a proof that is too long for one core into jobs
    #[command(after_help = "Examples:\n  \
        gridproof split -o jobs --jobs 8 --trial 0 shape count --cells 7\n  \
        gridproof split jobs/3.job --jobs 4\n\n\
        The second cuts a slow job again.\n\
        It prints the commands to type next. There is no time limit unless you give one.")]
    Split {
        #[command(flatten)]
        cutting: Cutting,
        /// A command such as `layout find board.txt`, a model file, or jobs that are too slow
        #[arg(value_name = "WHAT", required = true, trailing_var_arg = true)]
        what: Vec<String>,
    },
    /// Do jobs that `split` made, each on one core
    #[command(after_help = "Examples:\n  gridproof work jobs/1.job\n  gridproof work jobs\n\n\
        For all cores: parallel gridproof work ::: jobs/*.job\n\
        The result of 1.job is 1.done, beside it. A job that has a sound result is skipped.\n\
        There is no time limit unless you give one.")]
    Work {
        /// Job files, or folders of them, which are done one after another
        #[arg(value_name = "JOB", required = true)]
        jobs: Vec<PathBuf>,
    },
    /// Join the results of jobs into one checked answer and its certificate
    #[command(after_help = "Examples:\n  gridproof merge jobs\n  \
        gridproof merge jobs --cert answer.gpc -o boards.svg\n\n\
        Without --cert, the certificate is answer.gpc in the folder. If jobs remain to be done,\n\
        it names them and exits with 3. There is no time limit unless you give one.")]
    Merge {
        /// The folder that `split` made
        folder: PathBuf,
    },
}

pub fn run(command: Command, options: Options, output: Output, console: &Console) -> Result<u8> {
    match command {
        Command::Split { cutting, what } if files::suffix_of(Path::new(&what[0])) == "job" => {
            split_again(&Again::new(what, cutting, &options, output), console)
        }
        Command::Split { cutting, what } => {
            split(&SplitArguments::new(what, cutting, &options, output)?, console)
        }
        Command::Work { jobs } => work(&jobs, &options, &output, console),
        Command::Merge { folder } => merge(&folder, &options, &output, console),
    }
}

/// These commands are for long work, so the usual time limit does not apply.
fn watch_for(options: &Options, console: &Console) -> Watch {
    console.start_work();
    console.watch.part(options.timeout.and_then(|timeout| timeout.0))
}

fn split(arguments: &SplitArguments, console: &Console) -> Result<u8> {
    let SplitArguments { question, cutting, options, output, job } = arguments;
    let Some(path) = output.output.as_deref().filter(|path| !files::is_standard_stream(path))
    else {
        bail!("say which folder the jobs go in with -o");
    };
    if output.cert.is_some() {
        bail!("split writes no certificate; give --cert to `merge`");
    }
    let mut folder = Folder::new(
        path,
        Plan::new(question.clone(), cutting.jobs(), cutting.trial_or(USUAL_TRIAL)),
    );
    if Folder::has_split(path) {
        folder = Folder::open(path)?;
        if !question::are_alike(&folder.plan.question, question)? {
            let cause =
                "this folder has the jobs of another question; choose another, or remove it";
            return Err(Error::new(cause).in_file(&files::name_of(path)));
        }
        console.remark(&format!("{} has this split already, and it is kept", path.display()));
    }
    files::make_folder(path)?;
    files::ensure_writable(&folder.job(1))?;
    let watch = watch_for(options, console);
    let explored = cubes::explore(&mut folder, Default::default(), job, options.threads(), &watch)?;
    conclude_split(&folder, explored, output, &watch, console)
}

fn split_again(arguments: &Again, console: &Console) -> Result<u8> {
    let Again { slow, cutting, options, output } = arguments;
    if output.cert.is_some() || output.output.is_some() {
        bail!("the new jobs go beside the old one, so this takes neither --cert nor -o");
    }
    let mut folder = Folder::open(files::folder_of(&slow[0]))?;
    let number = |path: &PathBuf| {
        let cause = format!("this is not a job of {} as it now stands", folder.path.display());
        let number = JobFile::open(path)?.number_in(&folder);
        number.ok_or_else(|| Error::new(cause).in_file(&files::name_of(path)))
    };
    let again = (slow.iter().map(number).collect::<Result<_>>()?, cutting.jobs());
    folder.plan.trial = cutting.trial_or(folder.plan.trial);
    let (job, _) = question::job_of(&folder.plan.question)?;
    let watch = watch_for(options, console);
    let explored = cubes::explore(&mut folder, again, &job, options.threads(), &watch)?;
    if let Explored::Waiting { new: false, .. } = explored {
        console.remark("nothing was cut: what you named is done, or is no longer needed");
    }
    conclude_split(&folder, explored, output, &watch, console)
}

fn conclude_split(
    folder: &Folder,
    explored: Explored,
    output: &Output,
    watch: &Watch,
    console: &Console,
) -> Result<u8> {
    match explored {
        Explored::Ended(report) if report.verdict() == Some(Verdict::Unknown) => {
            console.remark(
                "no jobs were made: the search ended before it came to a long proof or count",
            );
            Ok(show(&report, output, console))
        }
        Explored::Ended(_) | Explored::Ready => {
            folder.save_plan()?;
            status::nothing_to_do(folder, output.json, console);
            Ok(0)
        }
        Explored::Waiting { unfinished, new } => {
            let is_whole = hand_out(folder, &unfinished, new, watch, console)?;
            status::after_split(folder, &unfinished, output.json, console);
            Ok(if is_whole { 0 } else { Verdict::Unknown.exit_code() })
        }
    }
}

/// The plan is saved first, so that job files can be made again from it. Returns false if stopped.
fn hand_out(
    folder: &Folder,
    unfinished: &cubes::Unfinished,
    is_new: bool,
    watch: &Watch,
    console: &Console,
) -> Result<bool> {
    if is_new {
        folder.save_plan()?;
    }
    folder.lay_out(unfinished, watch)?;
    let stopped = watch.ensure_running().err().inspect(|stop| {
        console.remark(&format!("{stop}, so job files may be missing; run this command again"))
    });
    Ok(stopped.is_none())
}

fn work(paths: &[PathBuf], options: &Options, output: &Output, console: &Console) -> Result<u8> {
    if output.cert.is_some() || output.output.is_some() {
        bail!("work writes its result beside the job, so it takes neither --cert nor -o");
    }
    let mut code = 0;
    for path in paths {
        let found = files::within(path, &["job"]).unwrap_or_else(|error| {
            code = code.max(console.fail(&error));
            Vec::new()
        });
        for path in found {
            let done = work_on(&path, options, output.json, console);
            code = code.max(
                done.unwrap_or_else(|error| console.fail(&error.in_file(&files::name_of(&path)))),
            );
            if console.watch.ensure_running().is_err() {
                return Ok(code.max(Verdict::Unknown.exit_code()));
            }
        }
    }
    Ok(code)
}

#[derive(Serialize)]
struct JobLine<'a> {
    job: &'a str,
    done: bool,
}

#[derive(Serialize)]
struct DoneLine<'a> {
    #[serde(flatten)]
    job: JobLine<'a>,
    result: String,
    skipped: bool,
    enough: bool,
}

fn work_on(path: &Path, options: &Options, as_json: bool, console: &Console) -> Result<u8> {
    let file = JobFile::open(path)?;
    let (job, _) = question::job_of(&file.plan.question)?;
    let worked = file.work(&job, &watch_for(options, console))?;
    let name = files::name_of(path);
    match (&worked, as_json) {
        (&Ok(Worked { is_enough, was_done }), true) => {
            let result = files::name_of(&file.result());
            let job = JobLine { job: &name, done: true };
            console.print_json(&DoneLine { job, result, skipped: was_done, enough: is_enough });
        }
        (Err(stop), true) => {
            let job = JobLine { job: &name, done: false };
            console.print_json(&status::Unknown::new(stop.to_string(), job));
        }
        (&Ok(Worked { is_enough, was_done }), false) => {
            let done = if was_done { "was done already" } else { "is done" };
            let enough =
                " It has a solution, still unchecked, so `gridproof merge` may not need the rest.";
            let rest = if is_enough { enough } else { "" };
            console.print(&format!("{} {done}.{rest}\n", printable(&name)));
        }
        (Err(stop), false) => {
            let not_done = style::alarming("not done");
            console.print(&format!("{} is {not_done}: {stop}.\n", printable(&name)));
        }
    }
    Ok(worked.map_or(Verdict::Unknown.exit_code(), |_| 0))
}

fn merge(path: &Path, options: &Options, output: &Output, console: &Console) -> Result<u8> {
    let mut folder = Folder::open(path)?;
    let (job, formats) = question::job_of(&folder.plan.question)?;
    let cert = output.cert.clone().unwrap_or_else(|| path.join("answer.gpc"));
    let printing = check_destinations(&cert, output, &formats)?;
    let (watch, threads) = (watch_for(options, console), options.threads());
    let mut explored = cubes::explore(&mut folder, Default::default(), &job, threads, &watch)?;
    if let Explored::Ready = explored {
        explored = match cubes::add_up(&folder, &watch)? {
            Some(total) => {
                let context = Context::new(Solver::Auto, 0, threads, watch.clone());
                Explored::Ended(Box::new(total::report(total, &job, &context)?))
            }
            None => cubes::prove(&folder, &job, threads, &watch)?,
        };
    }
    let mut report = match explored {
        Explored::Ended(report) => report,
        Explored::Waiting { unfinished, new } => {
            hand_out(&folder, &unfinished, new, &watch, console)?;
            status::after_merge(&folder, &unfinished, new, output.json, console);
            return Ok(Verdict::Unknown.exit_code());
        }
        Explored::Ready => bail!("the proofs were not joined; this is a fault in gridproof"),
    };
    let code = show(&report, output, console);
    match report.certificate() {
        Some(certificate) => {
            console.write_file(&cert, |out| certificate.write_to(out))?;
            status::certified(&cert, output.json, console);
        }
        None => console.remark(&format!("{} was not written: nothing was proved", cert.display())),
    }
    pictures::save(&[*report], &formats, (output, &printing), console)?;
    Ok(code)
}

/// Fails now, not after the proofs are joined.
fn check_destinations(cert: &Path, output: &Output, formats: &[&str]) -> Result<Printing> {
    if files::is_standard_stream(cert) {
        bail!("--cert needs the name of a file");
    } else if ["job", "done", "plan"].contains(&files::suffix_of(cert).as_str()) {
        bail!("--cert would overwrite a file of the split; end its name in .gpc");
    }
    let printing = pictures::check(output, formats)?;
    files::ensure_writable(cert).map(|()| printing)
}

/// Returns the exit code.
fn show(report: &Report, output: &Output, console: &Console) -> u8 {
    report.remarks().iter().for_each(|remark| console.remark(remark));
    match output.json {
        true => console.print_raw((report.json_lines().join("\n") + "\n").as_bytes()),
        false => console.print(&report.text(console.width())),
    };
    report.verdict().map_or(0, Verdict::exit_code)
}
