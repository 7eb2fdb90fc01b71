//! Permutations and combinations that hand over their remnant.
