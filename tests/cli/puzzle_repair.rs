//! `puzzle repair` and `puzzle spare`.
