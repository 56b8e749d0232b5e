//! Leads lines round the boxes of a small picture, and finds clear places for their names.

/// A place or a size, in points.
pub(crate) type Pair = [f32; 2];

/// The room that a box or a name takes.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub centre: Pair,
    pub size: Pair,
}

impl Rect {
    pub fn meets(&self, other: &Self, gap: f32) -> bool {
        let reach = |it: usize| (self.size[it] + other.size[it]) / 2.0 + gap;
        (0..2).all(|it| (self.centre[it] - other.centre[it]).abs() < reach(it))
    }

    fn holds(&self, point: Pair, margin: f32) -> bool {
        self.meets(&Self { centre: point, size: [0.0; 2] }, margin)
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
pub(crate) struct Curve(pub [Pair; 4]);

const SAMPLES: usize = 48;

impl Curve {
    /// An arch whose middle lies `bow` to one side of the straight way.
    pub(super) fn between(from: Pair, to: Pair, bow: f32) -> Self {
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        let aside = bow * 4.0 / 3.0 / (x * x + y * y).sqrt().max(1.0);
        let handle =
            |along: f32| [from[0] + along * x - aside * y, from[1] + along * y + aside * x];
        Self([from, handle(0.12), handle(0.88), to])
    }

    /// An S from the side of one box to that of another, which lies further along this `axis`.
    pub(super) fn onward(from: &Rect, to: &Rect, axis: usize) -> Self {
        /// A box may be a little smaller than was reckoned.
        const INSIDE: f32 = 3.0;
        let mut points = [from.centre, from.centre, to.centre, to.centre];
        let first = from.centre[axis] + from.size[axis] / 2.0 - INSIDE;
        let last = to.centre[axis] - to.size[axis] / 2.0 + INSIDE;
        for (point, along) in points.iter_mut().zip([0.0, 0.45, 0.55, 1.0]) {
            point[axis] = first + along * (last - first);
        }
        Self(points)
    }

    /// The arch from one of `boxes` to another that passes behind the fewest others, if that is fewer
    /// than the straight way does. It bows away from `middle` if it can.
    pub(super) fn round(boxes: &[Rect], from: usize, to: usize, middle: Pair) -> Option<Self> {
        let (a, b) = (boxes[from].centre, boxes[to].centre);
        let hidden = |curve: &Self| {
            let points: Vec<_> = samples().map(|along| curve.at(along)).collect();
            let others = boxes.iter().enumerate().filter(|it| it.0 != from && it.0 != to);
            others.filter(|(_, rect)| points.iter().any(|&it| rect.holds(it, 2.0))).count()
        };
        let straight = hidden(&Self::between(a, b, 0.0));
        let [x, y] = [b[0] - a[0], b[1] - a[1]];
        let (length, [width, height]) = ((x * x + y * y).sqrt().max(1.0), boxes[from].size);
        let outward = (x * (a[1] - middle[1]) - y * (a[0] - middle[0])).signum();
        // Longer lines bow further, so that those along one row stay apart.
        let bow = outward * ((width * y.abs() + height * x.abs()) / length * 0.4 + length * 0.13);
        let arches = [1.0, -1.0, 1.4, -1.4].map(|times| Self::between(a, b, times * bow));
        let best = arches.into_iter().filter(|_| straight > 0).min_by_key(hidden);
        best.filter(|best| hidden(best) < straight)
    }

    /// The point that three steps of de Casteljau's method reach. Equal steps stay on the curve.
    fn blossom(&self, steps: [f32; 3]) -> Pair {
        let mut points = self.0;
        for (done, step) in steps.into_iter().enumerate() {
            for it in 0..3 - done {
                points[it] = [0, 1]
                    .map(|axis| points[it][axis] * (1.0 - step) + points[it + 1][axis] * step);
            }
        }
        points[0]
    }

    pub(super) fn at(&self, along: f32) -> Pair {
        self.blossom([along; 3])
    }

    /// The part up to where it comes within `margin` of the box that it ends in.
    pub(super) fn short_of(&self, target: &Rect, margin: f32) -> Self {
        let (mut outside, mut inside) = (0.5, 1.0);
        for _ in 0..12 {
            let half = (outside + inside) / 2.0;
            *(if target.holds(self.at(half), margin) { &mut inside } else { &mut outside }) = half;
        }
        let end = outside;
        Self([[0.0; 3], [0.0, 0.0, end], [0.0, end, end], [end; 3]].map(|it| self.blossom(it)))
    }

    /// A place on the curve, near its middle, where a name of this `size` meets nothing `taken`.
    pub(super) fn clear_place(&self, size: Pair, taken: &[Rect]) -> Option<Rect> {
        let places =
            [0.5, 0.44, 0.56, 0.38, 0.62, 0.3, 0.7].map(|it| Rect { centre: self.at(it), size });
        places.into_iter().find(|place| !taken.iter().any(|it| it.meets(place, 6.0)))
    }
}

fn samples() -> impl Iterator<Item = f32> {
    (1..SAMPLES).map(|it| it as f32 / SAMPLES as f32)
}
