//! The groups of a graph, found afresh whenever a member comes or goes.

use super::lists::Lists;

pub struct Groups {
    touching: Lists<u32>,
    /// The members have a counter each from this one on, which is above 0 while they are in.
    first_counter: usize,
    /// By two members: the source that says whether they are joined, or 0 for none.
    joined: Vec<Vec<u32>>,
}

/// Room to work in, and what was found.
#[derive(Default)]
pub struct Flood {
    is_dry: Vec<bool>,
    group: Vec<u32>,
    /// The sources of the members that are joined.
    pub joined: Vec<u32>,
}

impl Groups {
    pub fn new(touching: &[Vec<usize>], first_counter: usize) -> Self {
        let mut lists = Lists::default();
        touching.iter().for_each(|others| lists.push(others.iter().map(|&other| other as u32)));
        Groups { touching: lists, first_counter, joined: vec![Vec::new(); touching.len()] }
    }

    pub fn report(&mut self, from: usize, to: usize, source: u32) {
        let members = self.joined.len();
        self.joined[from].resize(members, 0);
        self.joined[from][to] = source;
    }

    /// Returns the number of groups.
    pub fn find(&self, counters: &[i32], Flood { is_dry, group, joined }: &mut Flood) -> i32 {
        let members = &counters[self.first_counter..][..self.joined.len()];
        is_dry.clear();
        is_dry.extend(members.iter().map(|&counter| counter > 0));
        joined.clear();
        let (mut groups, mut start) = (0, 0);
        while let Some(skipped) = is_dry[start..].iter().position(|&is_dry| is_dry) {
            start += skipped;
            is_dry[start] = false;
            group.clear();
            group.push(start as u32);
            let mut next = 0;
            while let Some(&member) = group.get(next) {
                let others = self.touching.of(member as usize).iter();
                group.extend(others.filter(|&&other| std::mem::take(&mut is_dry[other as usize])));
                next += 1;
            }
            for sources in group.iter().map(|&from| &self.joined[from as usize]) {
                if !sources.is_empty() {
                    joined
                        .extend(group.iter().map(|&to| sources[to as usize]).filter(|&it| it > 0));
                }
            }
            groups += 1;
        }
        groups
    }
}
