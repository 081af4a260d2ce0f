//! Designs boards and puzzles, and proves its answers with certificates.
