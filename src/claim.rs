//! A problem and its answer: the contents of a certificate's `claim.json`.

use serde::{Deserialize, Serialize};

use crate::proof::{Checker, Rejection, reject};
use crate::verdict::Proved;
use crate::{domino, hoki, layout, nonogram, shape, slide, tilt};

/// The version of the certificate format.
pub const FORMAT: u64 = 1;

/// It holds no verdict. The checker works that out, so there is none to forge.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    format: u64,
    problem: Problem,
    answer: Answer,
}

/// Makes `Problem` and `Answer`, each with a variant for every module named, and their dispatch.
macro_rules! kinds {
    ($($variant:ident: $module:ident),*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum Problem {
            $($variant($module::Problem)),*
        }

        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum Answer {
            $($variant($module::Answer)),*
        }

        impl Claim {
            $(pub fn $module(problem: $module::Problem, answer: $module::Answer) -> Claim {
                let (problem, answer) = (Problem::$variant(problem), Answer::$variant(answer));
                Claim { format: FORMAT, problem, answer }
            })*

            /// The pictures and fields of a claim that the checker has accepted.
            #[cfg(feature = "search")]
            pub fn report(
                &self,
                proved: &Proved,
                context: &crate::engine::Context,
            ) -> crate::report::Report {
                match (&self.problem, &self.answer) {
                    $((Problem::$variant(problem), Answer::$variant(answer)) => {
                        crate::render::Certified::shown(problem, answer, proved, context)
                    })*
                    _ => Default::default(),
                }
            }

            /// The one way to a verdict, for fresh answers and for saved certificates alike.
            pub fn verify(&self, checker: &mut Checker) -> Result<Proved, Rejection> {
                match (&self.problem, &self.answer) {
                    $((Problem::$variant(problem), Answer::$variant(answer)) => {
                        $module::verify(problem, answer, checker)
                    })*
                    _ => reject!("the answer is to another kind of question"),
                }
            }
        }
    };
}

kinds!(Shape: shape, Layout: layout, Domino: domino, Nonogram: nonogram, Slide: slide, Tilt: tilt, Hoki: hoki);
