//! Which places touch: cells by a side, edges by a corner, and lists of cells by a cell they share.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Thing;
use super::geometry::ends_of;
use crate::grid::Lattice;

pub(super) struct Network {
    /// For each side, corner or shared cell, the places that meet there.
    pub joints: Vec<Vec<usize>>,
    /// For each place, its joints.
    pub joints_of: Vec<Vec<usize>>,
}

impl Network {
    pub fn of<'a>(lattice: Lattice, places: impl Iterator<Item = &'a Thing>) -> Self {
        let length = places.size_hint().0;
        let mut numbers = FxHashMap::with_capacity_and_hasher(2 * length, FxBuildHasher);
        let mut network = Network { joints: Vec::new(), joints_of: Vec::with_capacity(length) };
        for (number, place) in places.enumerate() {
            let mut own = Vec::new();
            let mut meet = |joint: Thing| {
                let joint = *numbers.entry(joint).or_insert(network.joints.len());
                if joint == network.joints.len() {
                    network.joints.push(Vec::new());
                }
                network.joints[joint].push(number);
                own.push(joint);
            };
            match place {
                Thing::Cell(cell) => {
                    lattice.neighbours(*cell).for_each(|other| meet(Thing::edge(*cell, other)));
                }
                Thing::Edge(sides) => ends_of(lattice, *sides).into_iter().for_each(meet),
                other => other.as_place().cells().into_iter().map(Thing::Cell).for_each(meet),
            }
            network.joints_of.push(own);
        }
        network
    }

    /// The other places that share a joint with this one. One that shares two comes twice.
    pub fn touching(&self, place: usize) -> impl Iterator<Item = usize> + '_ {
        let met = self.joints_of[place].iter().flat_map(|&joint| &self.joints[joint]);
        met.copied().filter(move |&other| other != place)
    }

    /// How many steps it takes to go through all that each place touches.
    pub fn steps(&self) -> usize {
        let squares = self.joints.iter().map(|met| met.len().saturating_mul(met.len()));
        squares.fold(self.joints_of.len(), usize::saturating_add)
    }
}
