//! From bytes to boards and certificates, and back. It knows no single problem.

#[cfg(feature = "search")]
pub mod art;
#[cfg(feature = "search")]
pub mod boards;
pub mod certificate;
#[cfg(feature = "search")]
pub mod content;
#[cfg_attr(not(feature = "search"), allow(unused, reason = "`verify` needs only a part"))]
pub mod files;
#[cfg(feature = "search")]
pub mod flags;
#[cfg(feature = "search")]
pub mod inputs;
#[cfg(feature = "search")]
pub mod kind;
#[cfg_attr(not(feature = "search"), allow(unused, reason = "`verify` needs only a part"))]
pub mod limits;
#[cfg(feature = "search")]
pub mod links;
pub mod models;
#[cfg(feature = "search")]
pub mod origin;
#[cfg(feature = "search")]
pub mod rules;
#[cfg(feature = "search")]
pub mod shipped;
