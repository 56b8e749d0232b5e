//! The vertices that a walk has promised to come back to, and how long that will take.

use super::atlas::{Atlas, Length};

/// So many promises can be open at once.
pub(super) const MOST_OPEN: usize = 8;

/// A set of vertices, in descending order from the low bits up. None is the start, which is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(8))]
pub(super) struct Owed(u128);

impl Owed {
    pub const NOTHING: Self = Self(0);

    #[inline]
    fn len(self) -> usize {
        self.0.bit_width().div_ceil(u16::BITS) as usize
    }

    #[inline]
    fn member(self, place: usize) -> u16 {
        (self.0 >> (16 * place)) as u16
    }

    /// The set without `vertex`, and the set with it unless that is too large.
    #[inline]
    pub fn without_and_with(self, vertex: u16) -> (Self, Option<Self>) {
        let place = (0..MOST_OPEN).filter(|&place| self.member(place) > vertex).count();
        let high = if place < MOST_OPEN { self.0 >> (16 * place) << (16 * place) } else { 0 };
        let low = self.0 ^ high;
        if place < MOST_OPEN && self.member(place) == vertex {
            return (Self(low | (high ^ u128::from(vertex) << (16 * place)) >> 16), Some(self));
        }
        (
            self,
            (self.len() < MOST_OPEN)
                .then(|| Self(low | u128::from(vertex) << (16 * place) | high << 16)),
        )
    }
}

/// The shortest ways to run one set of errands.
pub(super) struct Errands<'a> {
    atlas: &'a Atlas,
    /// The distances from each, and to each.
    rows: Vec<[&'a [Length]; 2]>,
    /// For each subset and member, the least length from that member through the rest to the goal.
    tours: Vec<[Length; MOST_OPEN]>,
}

impl<'a> Errands<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, rows: Vec::new(), tours: vec![[Length::MAX; MOST_OPEN]; 1 << MOST_OPEN] }
    }

    /// Held and Karp's algorithm. Returns the number of subsets.
    pub fn plan(&mut self, owed: Owed) -> usize {
        let (atlas, count) = (self.atlas, owed.len());
        self.rows.clear();
        self.rows.extend(
            (0..count).map(|place| [atlas.from(owed.member(place)), atlas.to(owed.member(place))]),
        );
        let mut between = [[Length::MAX; MOST_OPEN]; MOST_OPEN];
        for (first, lengths) in between.iter_mut().enumerate().take(count) {
            *lengths = self.distances(usize::from(owed.member(first)))[1];
        }
        for set in 1..1_usize << count {
            self.tours[set] = [Length::MAX; MOST_OPEN];
            for first in (0..count).filter(|first| set >> first & 1 == 1) {
                let to_goal = atlas.to_goal[usize::from(owed.member(first))];
                self.tours[set][first] = self.through(set ^ 1 << first, between[first], to_goal);
            }
        }
        1 << count
    }

    /// The distances from each errand to `vertex`, and from `vertex` to each.
    #[inline]
    fn distances(&self, vertex: usize) -> [[Length; MOST_OPEN]; 2] {
        let mut distances = [[Length::MAX; MOST_OPEN]; 2];
        for (place, rows) in self.rows.iter().enumerate().take(MOST_OPEN) {
            [distances[0][place], distances[1][place]] = rows.map(|row| row[vertex]);
        }
        distances
    }

    /// The least length through `set` to the goal, from a vertex that is so far from each and from it.
    #[inline]
    fn through(&self, set: usize, to_each: [Length; MOST_OPEN], to_goal: Length) -> Length {
        let tours = self.tours[set].into_iter().zip(to_each);
        let least =
            tours.fold(Length::MAX, |least, (tour, first)| least.min(tour.saturating_add(first)));
        if set == 0 { to_goal } else { least }
    }

    /// Whether a walk at `vertex` can run the errands within `spare`.
    #[inline]
    pub fn can_run(&self, vertex: u16, spare: Length) -> bool {
        let firsts = self.rows.iter().zip(self.tours[(1 << self.rows.len()) - 1]);
        self.rows.is_empty()
            || firsts.fold(false, |can, ([_, to], tour)| {
                can | (tour.saturating_add(to[usize::from(vertex)]) <= spare)
            })
    }

    /// Whether it might also come back to `vertex`, with some errands run on the way round.
    #[inline]
    pub fn might_return(&self, vertex: u16, spare: Length) -> bool {
        let (to_goal, shortest) =
            (self.atlas.to_goal[usize::from(vertex)], self.atlas.loops[usize::from(vertex)]);
        if shortest.saturating_add(to_goal) > spare {
            return false;
        }
        let [back, out] = self.distances(vertex.into());
        let (mut all, mut near) = (0, 0);
        for place in (0..self.rows.len()).filter(|&place| out[place] > 0) {
            all |= 1 << place;
            near |= usize::from(out[place].saturating_add(back[place]) <= spare - to_goal) << place;
        }
        let mut subsets =
            std::iter::successors(Some(near), |&set: &usize| (set > 0).then(|| (set - 1) & near));
        subsets.any(|first| {
            let trips = (0..self.rows.len()).filter(|place| first >> place & 1 == 1);
            let round = trips
                .fold(shortest.max(first.count_ones() as Length + 1), |most, place| {
                    most.max(out[place].saturating_add(back[place]))
                });
            round.saturating_add(self.through(all ^ first, out, to_goal)) <= spare
        })
    }
}
