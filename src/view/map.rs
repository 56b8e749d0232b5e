//! A picture whose states are placed here rather than by Graphviz. Lengths are in points.

use foldhash::{HashMap, HashSet};
use petgraph::graph::NodeIndex;

use super::lettering::text_size;
use super::look::Stroke;
use super::options::{Direction, Layout};
use super::picture::{MOST_LABELLED, Picture};
use super::plane::Plane;
use super::positions::{Placement, Positions};
use super::routes::{Curve, Pair, Rect};
use crate::{Error, Pacer, Result};

/// Among dots, the length of a move that is aimed for, and the bounds on the longer side.
const MOVE_AMONG_DOTS: f32 = 44.0;
const SIDE_OF_DOTS: (f32, f32) = (700.0, 1600.0);
const DOT_ROOM: f32 = 16.0;
/// The least gap between two boxes.
const GAP: f32 = 12.0;
pub(super) const MOST_LINES_ROUTED: usize = 400;

pub(crate) struct Map {
    /// By a state's id, and after those the forbidden states.
    centres: Vec<Pair>,
    /// For the lines that are not straight or that are named, by the places of their ends here.
    routes: HashMap<(usize, usize), Route>,
    pub size: Pair,
    /// How large dots are beside their usual size, and how wide the lines between them.
    pub dot_scale: f32,
    pub line_width: f32,
    move_length: f32,
    /// If there is a rank for each depth, the axis that they follow each other along.
    deeper: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Route {
    /// The line, and the tip of its arrow if it has one. `None` is straight.
    pub arch: Option<(Curve, Option<Pair>)>,
    /// Where its name goes.
    pub name: Option<Pair>,
}

/// A line that is to be routed.
struct Strand {
    ends: (usize, usize),
    has_arrow: bool,
    name: Option<Pair>,
}

impl Map {
    /// `None` if the layout is one of Graphviz's.
    pub fn new(picture: &Picture, pacer: &Pacer) -> Result<Option<Self>> {
        let (width, height) = picture.box_size();
        let room = if picture.labels.has_dots() {
            [DOT_ROOM; 2]
        } else {
            [width, height].map(|it| it as f32 + GAP)
        };
        let refuse = |why: &str| Err(Error::input(format!("{why}; choose another layout")));
        let (points, move_length) = match (picture.layout, &picture.plane) {
            (Layout::Dot | Layout::Neato | Layout::Sfdp, _) => return Ok(None),
            (Layout::Structure, _) => by_structure(picture, room, pacer)?,
            _ if !picture.traps.is_empty() => {
                return refuse("this layout has no place for forbidden states");
            }
            (Layout::Ranks, _) => in_ranks(picture, room, pacer)?,
            (Layout::Grid, Some(plane)) => on_a_grid(plane, 1.7 * room[0].max(room[1])),
            (Layout::Grid, None) => return refuse("a grid needs states that are two numbers"),
        };
        let selection = &picture.selection;
        let mut centres = pacer.filled(points[0], selection.end() + picture.traps.len())?;
        let places = selection.states().map(NodeIndex::index).chain(selection.end()..);
        places.zip(&points).for_each(|(place, &point)| centres[place] = point);
        let size = [0, 1].map(|it| points.iter().map(|point| point[it]).fold(0.0, f32::max));
        let deeper = (picture.layout == Layout::Ranks).then_some(usize::from(!picture.across));
        let (routes, dot_scale, line_width) = (HashMap::default(), 1.0, 1.0);
        let map = Self { centres, routes, size, dot_scale, line_width, move_length, deeper };
        if picture.labels.has_dots() {
            map.with_dots(picture, pacer)
        } else {
            map.with_boxes(picture, pacer)
        }
        .map(Some)
    }

    /// The depths that a ruler marks beside ranks, and where. They are far enough apart to read.
    pub fn ruler(&self, picture: &Picture) -> impl Iterator<Item = (usize, Pair)> {
        let (width, height) = picture.box_size();
        let marks = move |axis: usize| {
            let aside = -([height, width][axis] as f32) / 2.0 - 30.0;
            let every = (36.0 / self.move_length).ceil() as usize;
            (0..picture.selection.layer_count()).step_by(every.max(1)).map(move |depth| {
                let along = depth as f32 * self.move_length;
                (depth, if axis == 0 { [along, aside] } else { [aside, along] })
            })
        };
        self.deeper.into_iter().flat_map(marks)
    }

    /// The centre of a state by its id, or of a forbidden state by its number after the last id.
    pub fn centre(&self, place: usize) -> Pair {
        self.centres[place]
    }

    pub fn route(&self, from: usize, to: usize) -> Route {
        self.routes.get(&(from, to)).copied().unwrap_or_default()
    }

    fn scaled(&self, times: Pair) -> Self {
        let scale = |pair: Pair| [pair[0] * times[0], pair[1] * times[1]];
        let centres = self.centres.iter().copied().map(scale).collect();
        let move_length = self.move_length * times[self.deeper.unwrap_or(0)];
        Self { centres, routes: HashMap::default(), size: scale(self.size), move_length, ..*self }
    }

    /// Lines are thinned until they ink only a share of the ground that the states cover.
    fn with_dots(self, picture: &Picture, pacer: &Pacer) -> Result<Self> {
        const INKED: f32 = 0.7;
        let (selection, side) = (&picture.selection, self.size[0].max(self.size[1]).max(1.0));
        let times = if self.deeper.is_some() { 1.0 } else { MOVE_AMONG_DOTS / self.move_length };
        let times = ((side * times).clamp(SIDE_OF_DOTS.0, SIDE_OF_DOTS.1) / side).min(3.0 * times);
        let map = self.scaled([times; 2]);
        let (mut ground, mut moves) = (HashSet::default(), 1);
        for state in selection.states() {
            pacer.tick(4)?;
            ground.insert(map.centres[state.index()].map(|it| (it / map.move_length) as u32));
            moves += selection.moves_from(state).count();
        }
        let fits = INKED * ground.len() as f32 * map.move_length / moves as f32;
        let line_width = fits.min(map.move_length / 9.0).clamp(0.3, 1.4);
        let room = if map.deeper.is_some() {
            1.4 * times
        } else {
            (map.move_length / MOVE_AMONG_DOTS).min(line_width)
        };
        Ok(Self { dot_scale: room.clamp(0.1, 1.2), line_width, ..map })
    }

    /// A small picture is made as small as lets its boxes and names stand clear of each other.
    fn with_boxes(mut self, picture: &Picture, pacer: &Pacer) -> Result<Self> {
        let strands = strands(picture, pacer)?;
        if picture.node_count() <= MOST_LABELLED && strands.len() <= MOST_LINES_ROUTED {
            let (width, height) = picture.box_size();
            // Wide boxes need less room above them than beside them.
            let squash = (height as f32 / width as f32).sqrt().clamp(0.7, 1.0);
            for times in std::iter::successors(Some(1.0), |it| Some(it * 1.06)).take(32) {
                pacer.poll()?;
                let times = match self.deeper {
                    Some(0) => [times, 1.0],
                    Some(_) => [1.0, times],
                    None => [times / 2.0, times / 2.0 * squash],
                };
                if let Some(clear) = self.scaled(times).routed(picture, &strands) {
                    return Ok(clear);
                }
            }
        }
        for Strand { ends, .. } in strands.into_iter().filter(|strand| strand.name.is_some()) {
            let middle = Curve::between(self.centres[ends.0], self.centres[ends.1], 0.0).at(0.5);
            self.routes.insert(ends, Route { arch: None, name: Some(middle) });
        }
        Ok(self)
    }

    /// `None` if two boxes meet, or a name finds no clear place.
    fn routed(mut self, picture: &Picture, strands: &[Strand]) -> Option<Self> {
        let (selection, (width, height)) = (&picture.selection, picture.box_size());
        let places: Vec<_> = selection
            .states()
            .map(NodeIndex::index)
            .chain(selection.end()..self.centres.len())
            .collect();
        let size = [width as f32, height as f32];
        let boxes: Vec<_> =
            places.iter().map(|&it| Rect { centre: self.centres[it], size }).collect();
        if boxes.iter().enumerate().any(|(it, a)| boxes[..it].iter().any(|b| a.meets(b, GAP - 1.0)))
        {
            return None;
        }
        let mut taken = boxes.clone();
        for strand in strands {
            let [from, to] =
                [strand.ends.0, strand.ends.1].map(|end| places.partition_point(|&it| it < end));
            let is_next = |&axis: &usize| {
                ((boxes[to].centre[axis] - boxes[from].centre[axis]) / self.move_length).round()
                    == 1.0
            };
            let arch = match self.deeper.filter(is_next) {
                Some(axis) => Some(Curve::onward(&boxes[from], &boxes[to], axis)),
                None => Curve::round(&boxes, from, to, self.size.map(|it| it / 2.0)),
            };
            let curve = arch.unwrap_or(Curve::between(boxes[from].centre, boxes[to].centre, 0.0));
            let name = strand
                .name
                .map(|size| curve.clear_place(size, &taken).ok_or(()))
                .transpose()
                .ok()?;
            taken.extend(name);
            let with_tip = |arch: Curve| match strand.has_arrow {
                true => (arch.short_of(&boxes[to], 9.0), Some(arch.short_of(&boxes[to], 2.0).0[3])),
                false => (arch, None),
            };
            self.routes.insert(
                strand.ends,
                Route { arch: arch.map(with_tip), name: name.map(|it| it.centre) },
            );
        }
        Some(self)
    }
}

/// Unless it is told which way to run, a long picture runs across and any other runs down.
fn by_structure(picture: &Picture, room: Pair, pacer: &Pacer) -> Result<(Vec<Pair>, f32)> {
    let side = room[0].max(room[1]) as u32;
    let Positions { points, size, move_length } =
        Positions::with_traps(&picture.selection, &picture.traps, [side; 2], pacer)?;
    let is_long = size[0] as f32 > 1.1 * size[1] as f32;
    let across = picture.direction.map_or(is_long, |it| it == Direction::Across);
    let pair =
        |[x, y]: [u32; 2]| if across { [x, y] } else { [y, x] }.map(|it| (it - side / 2) as f32);
    Ok((points.into_iter().map(pair).collect(), move_length as f32))
}

/// Between ranks of boxes there is just enough room for lines that run far sideways to be told apart.
fn in_ranks(picture: &Picture, room: Pair, pacer: &Pacer) -> Result<(Vec<Pair>, f32)> {
    let (whole, deeper) = (room.map(|it| it as u32), usize::from(!picture.across));
    let Positions { points, size, move_length } =
        Positions::new(&picture.selection, Placement::Depth, whole, picture.across, pacer)?;
    let pitch = match picture.labels.has_dots() {
        true => move_length as f32,
        false => room[deeper] + (size[1 - deeper] as f32 / 36.0).clamp(24.0, 44.0),
    };
    let pair = |point: [u32; 2]| {
        let mut pair = [0, 1].map(|it| (point[it] - whole[it] / 2) as f32);
        pair[deeper] *= pitch / move_length as f32;
        pair
    };
    Ok((points.into_iter().map(pair).collect(), pitch))
}

fn on_a_grid(plane: &Plane, pitch: f32) -> (Vec<Pair>, f32) {
    (plane.cells.iter().map(|cell| cell.map(|it| it as f32 * pitch)).collect(), pitch)
}

/// Every line, with the size of its name if it has one.
fn strands(picture: &Picture, pacer: &Pacer) -> Result<Vec<Strand>> {
    let selection = &picture.selection;
    let size = |lines: Vec<String>| {
        let (width, height) = text_size(&lines);
        (width > 0).then_some([width as f32 * 0.9, height as f32 * 0.9])
    };
    let mut strands = Vec::new();
    for state in selection.states() {
        pacer.tick(16)?;
        pacer.make_room(&mut strands, selection.graph.moves_from(state).len())?;
        selection.for_each_line(state.index()..state.index() + 1, |line| {
            let ends = (line.source.index(), line.target.index());
            let name = picture.is_named(selection.stroke(line)).then(|| picture.line_label(line));
            strands.push(Strand {
                ends,
                has_arrow: line.back.is_none(),
                name: name.and_then(size),
            });
        });
    }
    for (trap, place) in picture.traps.iter().zip(selection.end()..) {
        strands.extend(trap.sources.iter().map(|(source, name)| {
            let name = picture.is_named(Stroke::Forbidden).then(|| picture.name_label(name));
            Strand { ends: (source.index(), place), has_arrow: true, name: name.and_then(size) }
        }));
    }
    Ok(strands)
}
