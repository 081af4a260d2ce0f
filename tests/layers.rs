//! Imports run one way: each layer uses only those before it, and no modules use each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const PROGRAM: &[&str] = &["base", "io", "output", "engine", "problems", "app", "studio", "cli"];
const CHECKER: &[&str] = &[
    "sealed",
    "range",
    "words",
    "limits",
    "rejection",
    "verdict",
    "grid",
    "model",
    "proof",
    "rules",
    "problems",
    "certificate",
];
/// What the checker must not touch, whatever its dependencies would allow.
const UNTRUSTED: &[&str] =
    &["std::fs", "std::thread", "std::time", "std::env", "std::process", "std::net"];

/// Such as `["io", "boards", "read"]`.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// The code of each module, without its comments and tests.
fn sources(folder: &str) -> Vec<(Module, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut sources = Vec::new();
    for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let Some(path) = path.strip_suffix(".rs") else { continue };
        let module: Module =
            path.split('/').filter(|name| *name != "mod").map(Into::into).collect();
        let is_test =
            module.iter().any(|name| ["tests", "testing", "comparison"].contains(&&**name));
        if !is_test && !["lib", "main"].contains(&path) {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let ends = ["#[cfg(test)]\nmod tests {", "#[cfg(test)]\npub mod testing {"];
            let code = ends.iter().fold(&*text, |code, end| code.split(end).next().unwrap());
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            sources.push((module, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    sources
}

/// The paths that start at `crate` or `super`, as far as they are plain or in one pair of braces.
fn paths_in(module: &Module, code: &str) -> Vec<Module> {
    let is_in_path = |mark: char| mark.is_alphanumeric() || "_:".contains(mark);
    let mut paths = Vec::new();
    for (at, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..at].ends_with(is_in_path) {
            continue;
        }
        let end =
            code[at..].find(|mark| !is_in_path(mark)).map_or(code.len(), |length| at + length);
        let group = code[end..].strip_prefix('{').and_then(|rest| rest.split('}').next());
        for last in group.unwrap_or_default().split(',') {
            let mut path = module.clone();
            for name in code[at..end].split("::").chain(last.trim().split("::")) {
                match name {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "" | "self" => {}
                    _ => path.push(name.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The imports between the modules that lie directly in a layer. A folder there counts as one, and
/// so does each of the layers that are `whole`.
fn imports(sources: &[(Module, String)], whole: impl Fn(&str) -> bool) -> Imports {
    let unit = |path: &Module| {
        let depth = if path.first().is_some_and(|layer| whole(layer)) { 1 } else { 2 };
        path[..depth.min(path.len())].to_vec()
    };
    let units: BTreeSet<Module> = sources.iter().map(|(module, _)| unit(module)).collect();
    let mut imports = Imports::new();
    for (module, code) in sources {
        let used = paths_in(module, code).iter().map(unit).collect::<Vec<_>>();
        let others = used.into_iter().filter(|used| units.contains(used) && *used != unit(module));
        imports.entry(unit(module)).or_default().extend(others);
    }
    imports
}

fn faults(mut imports: Imports, layers: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    let place = |module: &Module| layers.iter().position(|layer| *layer == module[0]);
    for (module, used) in &imports {
        let name = module.join("::");
        faults.extend(place(module).is_none().then(|| format!("{name} is in no layer")));
        for later in used.iter().filter(|used| place(used) > place(module)) {
            faults.push(format!("{name} imports the later {}", later.join("::")));
        }
    }
    // What imports nothing, or is imported by nothing, is in no cycle. What is left at the end is.
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|used| before.contains_key(used))
                && before.values().any(|used| used.contains(module))
        });
        if imports.len() == before.len() {
            break;
        }
    }
    let cycle: Vec<String> = imports.keys().map(|module| module.join("::")).collect();
    faults.extend((!cycle.is_empty()).then(|| format!("a cycle: {}", cycle.join(", "))));
    faults
}

#[test]
fn the_program_imports_one_way() {
    let imports = imports(&sources("src"), |layer| ["cli", "studio"].contains(&layer));
    assert!(imports.values().flatten().count() > 100);
    assert_eq!(faults(imports, PROGRAM), [""; 0]);
}

#[test]
fn the_checker_imports_one_way_and_touches_nothing_outside() {
    let sources = sources("crates/check/src");
    for (module, code) in &sources {
        assert!(!UNTRUSTED.iter().any(|name| code.contains(name)), "{module:?}");
    }
    assert_eq!(faults(imports(&sources, |layer| layer != "problems"), CHECKER), [""; 0]);
}

#[test]
fn an_upward_import_and_a_cycle_are_both_found() {
    let source = |path: &str, code: &str| (path.split('/').map(Into::into).collect(), code.into());
    let sources = [
        source("io/text", "use crate::app::{book, render::Render};"),
        source("app/book", ""),
        source("app/render", "use super::request::Request;"),
        source("app/request/plan", "fn it() { super::super::render::run() }"),
    ];
    let wanted = [
        "io::text imports the later app::book",
        "io::text imports the later app::render",
        "a cycle: app::render, app::request",
    ];
    assert_eq!(faults(imports(&sources, |_| false), PROGRAM), wanted);
}
