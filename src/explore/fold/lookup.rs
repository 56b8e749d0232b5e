//! All the images of a one-word state at once, under permutations of its numbers, by table look-up.

use multiversion::multiversion;

use super::permutations::Permutation;
use crate::explore::packing::Packing;
use crate::{Pacer, Result};

const AT_ONCE: usize = 8;

/// What one byte of a state adds to each of some images. It fills a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Contribution([u64; AT_ONCE]);

pub(super) struct Lookup {
    /// By group of images, then by byte, then by that byte's value.
    tables: Vec<[Contribution; 256]>,
    bytes: usize,
    /// How many images the last group repeats the state in, to fill it.
    padding: usize,
}

impl Lookup {
    /// The first of `members` is the identity.
    pub fn new(members: &[&Permutation], packing: &Packing, pacer: &Pacer) -> Result<Self> {
        let (bytes, groups) = (packing.bits.div_ceil(8).max(1), members.len().div_ceil(AT_ONCE));
        let mut tables = pacer.filled([Contribution([0; AT_ONCE]); 256], groups * bytes)?;
        for image in 0..groups * AT_ONCE {
            pacer.tick(128 * packing.bits)?;
            for (field, &place) in
                packing.fields.iter().zip(*members.get(image).unwrap_or(&members[0]))
            {
                for bit in 0..usize::from(field.bits) {
                    let (from, to) = (
                        usize::from(field.shift) + bit,
                        usize::from(packing.fields[place as usize].shift) + bit,
                    );
                    let table = tables[image / AT_ONCE * bytes + from / 8].iter_mut().enumerate();
                    table.for_each(|(value, entry)| {
                        entry.0[image % AT_ONCE] |= (value as u64 >> (from % 8) & 1) << to
                    });
                }
            }
        }
        Ok(Self { tables, bytes, padding: groups * AT_ONCE - members.len() })
    }

    #[inline(always)]
    fn images(&self, state: u64) -> impl Iterator<Item = [u64; AT_ONCE]> {
        self.tables.chunks_exact(self.bytes).map(move |tables| {
            let (mut images, mut rest) = ([0; AT_ONCE], state);
            for table in tables {
                let Contribution(more) = &table[rest as u8 as usize];
                (images, rest) =
                    (std::array::from_fn(|image| images[image] | more[image]), rest >> 8);
            }
            images
        })
    }

    /// Replaces every `stride`th word by the least of its images.
    pub fn lower(&self, rows: &mut [u64], stride: usize) {
        lower(self, rows, stride);
    }

    /// How many of the permutations keep `state`.
    pub fn fixing(&self, state: u64) -> usize {
        self.images(state).flatten().filter(|&image| image == state).count() - self.padding
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn lower(lookup: &Lookup, rows: &mut [u64], stride: usize) {
    for row in rows.iter_mut().step_by(stride) {
        for images in lookup.images(*row) {
            *row = images.into_iter().fold(*row, u64::min);
        }
    }
}
