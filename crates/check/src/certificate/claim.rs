//! A problem and its answer: the contents of a certificate's `claim.json`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::problems::{domino, hoki, layout, nonogram, puzzle, shape, slide, tilt};
use crate::proof::tree::{Counted, Part, Plan, Sums, Tree};
use crate::proof::{Checker, Rejection, reject};
use crate::rules::RuleFile;
use crate::sealed::Sealed;
use crate::verdict::Proved;

/// The version of the certificate format.
const FORMAT: u64 = 1;

/// It holds no verdict. The checker works that out, so there is none to forge.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    format: u64,
    pub problem: AnyProblem,
    pub answer: AnyAnswer,
}

/// Why some bytes are not a claim.
#[derive(Debug)]
pub enum Unreadable {
    Malformed(serde_json::Error),
    OtherFormat { given: u64, known: u64 },
}

impl Claim {
    pub fn new(problem: AnyProblem, answer: AnyAnswer) -> Self {
        Claim { format: FORMAT, problem, answer }
    }

    pub fn from_json(json: &[u8]) -> Result<Self, Unreadable> {
        // The version is read first, since a later format may differ in everything else.
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let version: Version = serde_json::from_slice(json).map_err(Unreadable::Malformed)?;
        if version.format != FORMAT {
            return Err(Unreadable::OtherFormat { given: version.format, known: FORMAT });
        }
        serde_json::from_slice(json).map_err(Unreadable::Malformed)
    }

    /// The search tree, if the answer is one.
    pub fn tree_mut(&mut self) -> Option<&mut Tree> {
        match &mut self.answer {
            AnyAnswer::Shape(shape::Answer::Tree(tree))
            | AnyAnswer::Layout(layout::Answer::Tree(tree))
            | AnyAnswer::Domino(domino::Answer::Tree(tree)) => Some(tree),
            _ => None,
        }
    }

    /// Counts some of the leaves of its search tree, and gives 0 for the rest. That proves nothing.
    pub fn count_part(mut self, part: Part, mut checker: Checker) -> Result<Sums, Rejection> {
        let Some(Tree { plan, .. }) = self.tree_mut().cloned() else { reject!("there is no tree") };
        checker.part = Some(part);
        let (sums, _) = match &self.problem {
            AnyProblem::Shape(problem) => problem.count(&plan, &mut checker)?,
            AnyProblem::Layout(problem) => problem.count(&plan, &mut checker)?,
            AnyProblem::Domino(problem) => problem.count(&plan, &mut checker)?,
            _ => reject!("the answer is to another kind of question"),
        };
        Ok(sums)
    }
}

/// A question whose answers the checker can judge. Only this crate can state one.
pub trait Problem: Sealed + Clone {
    type Answer: Clone;

    fn verify(&self, answer: &Self::Answer, checker: &mut Checker) -> Result<Proved, Rejection>;

    fn into_claim(self, answer: Self::Answer) -> Claim;
}

/// One of the kinds of problem that [`AnyProblem`] has.
pub trait ProblemKind: Problem {
    fn within<'a>(
        problem: &'a AnyProblem,
        answer: &'a AnyAnswer,
    ) -> Option<(&'a Self, &'a Self::Answer)>;
}

/// A problem that the checker can count by a search tree.
pub trait Countable: Problem {
    fn count(&self, plan: &Plan, checker: &mut Checker) -> Result<Counted, Rejection>;

    fn answer_of(tree: Tree) -> Self::Answer;
}

macro_rules! countable {
    ($($module:ident),*) => {$(
        impl Countable for $module::Problem {
            fn count(&self, plan: &Plan, checker: &mut Checker) -> Result<Counted, Rejection> {
                $module::counting::count(self, plan, checker)
            }

            fn answer_of(tree: Tree) -> $module::Answer {
                $module::Answer::Tree(tree)
            }
        }
    )*};
}

countable!(shape, layout, domino);

/// Makes `AnyProblem` and `AnyAnswer`, each with a variant for every module named.
macro_rules! kinds {
    ($($variant:ident: $module:ident),*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum AnyProblem {
            $($variant($module::Problem)),*
        }

        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum AnyAnswer {
            $($variant($module::Answer)),*
        }

        impl Sealed for AnyProblem {}

        impl Problem for AnyProblem {
            type Answer = AnyAnswer;

            fn verify(
                &self,
                answer: &AnyAnswer,
                checker: &mut Checker,
            ) -> Result<Proved, Rejection> {
                match (self, answer) {
                    $((AnyProblem::$variant(problem), AnyAnswer::$variant(answer)) => {
                        problem.verify(answer, checker)
                    })*
                    _ => reject!("the answer is to another kind of question"),
                }
            }

            fn into_claim(self, answer: AnyAnswer) -> Claim {
                Claim::new(self, answer)
            }
        }

        $(impl Sealed for $module::Problem {}

        impl Problem for $module::Problem {
            type Answer = $module::Answer;

            fn verify(
                &self,
                answer: &$module::Answer,
                checker: &mut Checker,
            ) -> Result<Proved, Rejection> {
                $module::verify::verify(self, answer, checker)
            }

            fn into_claim(self, answer: $module::Answer) -> Claim {
                Claim::new(AnyProblem::$variant(self), AnyAnswer::$variant(answer))
            }
        }

        impl ProblemKind for $module::Problem {
            fn within<'a>(
                problem: &'a AnyProblem,
                answer: &'a AnyAnswer,
            ) -> Option<(&'a Self, &'a $module::Answer)> {
                match (problem, answer) {
                    (AnyProblem::$variant(problem), AnyAnswer::$variant(answer)) => {
                        Some((problem, answer))
                    }
                    _ => None,
                }
            }
        })*
    };
}

kinds! {
    Shape: shape,
    Layout: layout,
    Domino: domino,
    Nonogram: nonogram,
    Slide: slide,
    Tilt: tilt,
    Hoki: hoki,
    Puzzle: puzzle
}

impl AnyProblem {
    /// Every rule file that a problem holds. They are sought in its stored form, so that no kind of
    /// problem can have rules that are not shown.
    pub fn rule_files(&self) -> Vec<RuleFile> {
        fn within(value: &Value) -> Vec<RuleFile> {
            match value {
                Value::Array(items) => items.iter().flat_map(within).collect(),
                Value::Object(fields) => match RuleFile::deserialize(value) {
                    Ok(file) => vec![file],
                    Err(_) => fields.values().flat_map(within).collect(),
                },
                _ => Vec::new(),
            }
        }
        let mut files = serde_json::to_value(self).map_or(Vec::new(), |stored| within(&stored));
        // A file that was named twice has its text only once.
        files.retain(|file| !file.text.is_empty());
        files
    }
}

impl Sealed for puzzle::Prepared {}

impl Problem for puzzle::Prepared {
    type Answer = puzzle::Answer;

    fn verify(&self, answer: &puzzle::Answer, checker: &mut Checker) -> Result<Proved, Rejection> {
        puzzle::verify::verify_prepared(self, answer, checker)
    }

    fn into_claim(self, answer: puzzle::Answer) -> Claim {
        self.problem().clone().into_claim(answer)
    }
}
