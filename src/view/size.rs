//! How a picture is spaced, and about how large that makes it. Lengths are in points.

use super::lettering::{LINE_HEIGHT, text_size};
use super::options::{Labels, Layout};
use super::picture::Picture;

const DOT_WIDTH: usize = 8;
/// About how wide a picture of springs and dots is made.
const SPRING_SIDE: f32 = 1100.0;

impl Picture<'_> {
    /// Dots shrink where springs crowd them.
    pub fn dot_scale(&self) -> f32 {
        match self.layout {
            Layout::Sfdp if self.node_count() > 1000 => 0.5,
            Layout::Neato if self.labels == Labels::None => (self.spring_length() / 24.0).min(1.0),
            _ => 1.0,
        }
    }

    pub fn spring_length(&self) -> f32 {
        let state = self.stage.size.0.max(self.stage.size.1) as f32;
        match self.labels {
            Labels::None => (SPRING_SIDE / self.selection.layer_count() as f32).clamp(14.0, 60.0),
            Labels::All => state + self.largest_move_label().0.max(20) as f32 * 1.25,
            _ => state + self.largest_move_label().0.max(20) as f32 * 1.1,
        }
    }

    /// The gap between neighbours in a rank, and that between ranks.
    pub fn gaps(&self) -> (usize, usize) {
        let has_level_lines = self.survey.as_ref().is_some_and(|survey| survey.level > 0);
        let (beside, least) = match self.labels {
            // Graphviz sets the name of a line within a rank to one side, and leaves it no room.
            Labels::All if self.across && has_level_lines => {
                (14, self.largest_move_label().0.max(22))
            }
            // The names of other moves make their own room.
            Labels::All if self.largest_move_label().0 > 0 => (14, 10),
            Labels::All | Labels::States => (14, 22),
            // Dots spread out to hold their own beside a box, or to fill a small picture.
            Labels::Solution | Labels::None => ((600 / self.widest_rank()).clamp(6, 30), 22),
        };
        // Lines that run far sideways need depth to be told apart.
        let breadth = self.widest_rank() * (self.state_size().0 + beside);
        (beside, (breadth / 3 / self.selection.layer_count()).min(breadth / 16).min(120).max(least))
    }

    /// A state's size along its rank, and from rank to rank.
    fn state_size(&self) -> (usize, usize) {
        let rule = if self.traps.is_empty() { 0 } else { LINE_HEIGHT };
        let (width, height) = match self.labels {
            Labels::None => (DOT_WIDTH, DOT_WIDTH + 4),
            _ => (self.stage.size.0, self.stage.size.1 + rule),
        };
        let (broad, deep) = if self.across { (height, width) } else { (width, height) };
        (if self.labels == Labels::Solution { DOT_WIDTH } else { broad }, deep)
    }

    pub fn widest_rank(&self) -> usize {
        let selection = &self.selection;
        let width = |depth: usize| {
            let traps_to = |depth: usize| self.traps.partition_point(|trap| trap.depth < depth);
            selection.states_in(selection.layer(depth)).count() + traps_to(depth + 1)
                - traps_to(depth)
        };
        (0..selection.layer_count()).map(width).max().unwrap_or(0)
    }

    pub fn largest_move_label(&self) -> (usize, usize) {
        let mut largest = (0, 0);
        if !self.labels.has_dots() {
            self.selection.for_each_line(0..self.selection.end(), |line| {
                if self.is_named(self.selection.stroke(line)) {
                    let (width, height) = text_size(&self.line_label(line));
                    largest = (largest.0.max(width), largest.1.max(height));
                }
            });
        }
        largest
    }

    /// About how many points the picture's longer side will be.
    pub fn longer_side(&self) -> usize {
        let layers = self.selection.layer_count();
        if self.layout == Layout::Sfdp && self.labels == Labels::None {
            return (self.node_count().isqrt() * 28).clamp(800, 2400);
        }
        if self.layout != Layout::Dot {
            let across = (layers as f32).max((self.node_count() as f32).sqrt());
            return (across * self.spring_length()) as usize;
        }
        let ((beside, between), (broad, deep)) = (self.gaps(), self.state_size());
        let (width, height) = self.largest_move_label();
        let (label_broad, label_deep) = if self.across { (height, width) } else { (width, height) };
        let mut breadth = self.widest_rank() * (broad + beside);
        if let (Labels::All, Some(survey)) = (self.labels, &self.survey) {
            breadth = breadth.max(2 * survey.lines / layers * (label_broad + beside));
        }
        // Graphviz spreads a rank out to shorten lines.
        (breadth * 6 / 5).max(layers * (deep + between + label_deep))
    }

    pub fn heading_scale(&self) -> f32 {
        const USUAL_SIDE: f32 = 1100.0;
        let most = if self.layout == Layout::Dot { 1.4 } else { 2.5 };
        let side = if self.survey.is_some() || self.layout == Layout::Sfdp {
            self.longer_side()
        } else {
            0
        };
        (side as f32 / USUAL_SIDE).clamp(1.0, most)
    }
}
