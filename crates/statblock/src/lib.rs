//! Run-time types for compiled content.
