//! Big proofs, by cube and conquer (Heule, Kullmann, Wieringa and Biere, 2011). None of it is trusted.
//!
//! A cube is a few literals that make one case of a model. Every command here runs the problem's
//! own search, and stands between it and the solver:
//!
//! - [`explore`] tries each model briefly, and cuts one that is too hard into cubes, a job for each.
//! - [`work`] follows the search to the job's model, and solves that within the cube.
//! - [`prove`] stitches the jobs' proofs into one plain LRAT proof for the usual checker.
//!
//! The [`Plan`] records what the solver answered on the way, so each run takes the same path.
//! A count by a search tree needs none of that: its leaves are dealt out in [`parts`].

mod explore;
mod folder;
mod formats;
mod parts;
mod prove;
mod replay;
mod work;

pub use explore::{Explored, explore};
pub use folder::{Folder, ResultFault, Unfinished};
pub use formats::{Plan, SplitRequest};
pub use parts::{Total, add_up};
pub use prove::prove;
pub use work::{JobFile, Worked};
