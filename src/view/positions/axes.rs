//! The directions in which a graph is longest, by pivot MDS (Brandes and Pich, 2006).

use fastrand::Rng;

use super::pivots::Pivot;
use crate::{Pacer, Result};

/// The cost is quadratic in the pivots, and a few give the rough shape.
const MOST_PIVOTS: usize = 40;
const POWER_ROUNDS: usize = 120;

/// Each state's place along each of `count` axes, the longest first.
pub(super) fn axes(pivots: &[Pivot], count: usize, pacer: &Pacer) -> Result<Vec<Vec<f32>>> {
    let pivots = &pivots[..pivots.len().min(MOST_PIVOTS)];
    let (states, width) = (pivots[0].distances.len(), pivots.len());
    let squared = |distance: f32| f64::from(distance) * f64::from(distance);
    let mean = |pivot: &Pivot| pivot.distances.iter().map(|&it| squared(it)).sum::<f64>();
    let means: Vec<f64> = pivots.iter().map(|pivot| mean(pivot) / states as f64).collect();
    // A row of the squared distances, centred both ways.
    let fill = |state: usize, row: &mut Vec<f64>| {
        row.clear();
        row.extend(pivots.iter().zip(&means).map(|(it, mean)| squared(it.distances[state]) - mean));
        let mean = row.iter().sum::<f64>() / width as f64;
        row.iter_mut().for_each(|entry| *entry -= mean);
    };

    let (mut row, mut products) = (Vec::new(), vec![vec![0.0; width]; width]);
    for state in 0..states {
        pacer.tick(width)?;
        fill(state, &mut row);
        products.iter_mut().zip(&row).for_each(|(sums, &entry)| add(sums, entry, &row));
    }
    let directions = eigenvectors(&products, count);
    let mut axes = vec![pacer.filled(0.0, states)?; count];
    for state in 0..states {
        pacer.tick(width)?;
        fill(state, &mut row);
        for (axis, (direction, value)) in axes.iter_mut().zip(&directions) {
            axis[state] = (dot(&row, direction) / value.sqrt().sqrt().max(1e-3)) as f32;
        }
    }
    Ok(axes)
}

/// The first `count` of a symmetric matrix, each with its eigenvalue, by the power method.
fn eigenvectors(matrix: &[Vec<f64>], count: usize) -> Vec<(Vec<f64>, f64)> {
    let mut random = Rng::with_seed(1);
    let mut found: Vec<(Vec<f64>, f64)> = Vec::new();
    for _ in 0..count {
        let mut vector: Vec<f64> = matrix.iter().map(|_| random.f64() - 0.5).collect();
        let mut value = 0.0;
        for _ in 0..POWER_ROUNDS {
            vector = matrix.iter().map(|row| dot(row, &vector)).collect();
            for (earlier, _) in &found {
                let shared = dot(&vector, earlier);
                add(&mut vector, -shared, earlier);
            }
            value = dot(&vector, &vector).sqrt();
            // What is left of a flat graph's next axis is only rounding.
            let is_noise = value <= found.first().map_or(0.0, |first| first.1 * 1e-12);
            vector.iter_mut().for_each(|it| *it = if is_noise { 0.0 } else { *it / value });
        }
        found.push((vector, value));
    }
    found
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut [f64], times: f64, vector: &[f64]) {
    sums.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += times * entry);
}
