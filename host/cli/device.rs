//! Opening the device that the options name.
