//! What the compiler decides about a search.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Bank;

/// The tables that are read at once: the UP5K has four SPRAMs.
pub const BANKS: usize = 4;

/// The version of a stored plan. Raise it whenever the chooser's choices change.
const VERSION: u32 = 1;

/// The tables and sizes of one engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plan {
    /// The tables.
    pub banks: [Bank; BANKS],
    /// The longest solution that the engine has room for.
    pub deepest: usize,
    /// What a random state costs.
    pub expected: Expectation,
}

/// The mean cost of a solve, from the reference model's runs on a sample of random states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expectation {
    /// States made and looked up.
    pub nodes: u64,
    /// Clock cycles.
    pub cycles: u64,
    /// Not even one solve ended, so the true figures are higher.
    pub is_floor: bool,
}

impl Plan {
    /// The plan as a file, with a version and a checksum.
    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(&(VERSION, self.checksum(), self)).expect("a plan is plain data")
    }

    /// The plan in a file, unless that is stale or damaged.
    pub fn decode(bytes: &[u8]) -> Option<Plan> {
        let (version, checksum, plan): (u32, u64, Plan) = serde_json::from_slice(bytes).ok()?;
        (version == VERSION && checksum == plan.checksum()).then_some(plan)
    }

    fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}
