//! Collisions of two, three and four gliders, each of which starts from a pair that collides.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use vivarium::life::Rule;
use vivarium::life::analysis::collision::{Skip, explore, headings, target};
use vivarium::life::job::finish;
use vivarium_library::Glider;

use crate::attempt::{Attempt, GENERATIONS, PER_PERIOD};

/// Random collisions of four gliders. Each is seeded with its number.
const SAMPLES: u64 = 20_000_000;
/// Lanes and delays, of every third glider and of the two that a sample adds.
const THIRD: [RangeInclusive<i32>; 2] = [-32..=32, -48..=176];
const SAMPLED: [RangeInclusive<i32>; 2] = [-14..=14, -16..=80];
/// The most that a pair's mirror image is moved, on each axis.
const MIRRORED: i32 = 20;
/// Three gliders are given the time to show a period of up to this, the pentadecathlon's.
const LONGEST_PERIOD: u64 = 15;

/// There are none of more than four.
pub fn attempts(count: usize) -> impl ParallelIterator<Item = Attempt> {
    let (mut listed, pairs) = (Vec::new(), if count <= 4 { pairs() } else { Vec::new() });
    for &[a, b] in &pairs {
        match count {
            2 => listed.push(vec![a, b]),
            3 => listed.extend(every(THIRD).map(|third| vec![a, b, third])),
            _ => listed.extend(mirror_images([a, b]).map(|[c, d]| vec![a, b, c, d])),
        }
    }
    let generations = GENERATIONS + LONGEST_PERIOD * PER_PERIOD;
    let samples = (0..if count == 4 { SAMPLES } else { 0 }).into_par_iter();
    let samples = samples.map(move |seed| Attempt::new(sample(&pairs, seed), GENERATIONS));
    listed.into_par_iter().map(move |it| Attempt::new(it, generations)).chain(samples)
}

/// The 71 collisions of two gliders, each near the origin and just after time 0.
fn pairs() -> Vec<[Glider; 2]> {
    let (first, life) = (Glider { direction: 0, lane: 0, delay: 0 }, &Rule::life());
    let cells = |glider| Glider::pattern(&[glider], 0).expect("it is near the origin");
    let collisions = finish(async |cx| {
        let targets = [target(&cells(first), life, cx).await?];
        explore(&targets, &headings(&cells(first), life, cx).await?, life, Skip::Images, cx).await
    });
    let near = Vec::from_iter(every([-40..=40, -96..=96]).map(|it| (it, cells(it))));
    let pairs = collisions.expect("gliders can collide").into_iter().map(|collision| {
        let second = near.iter().find(|it| it.1 == collision.shot.ship).expect("it starts near").0;
        let way = (collision.shot.contact / 4) as i32;
        [first, second].map(|it| moved(Glider { delay: it.delay - 4 * way, ..it }, [-way; 2]))
    });
    pairs.collect()
}

fn every([lanes, delays]: [RangeInclusive<i32>; 2]) -> impl Iterator<Item = Glider> {
    let aims = (0..4).flat_map(move |direction| lanes.clone().map(move |lane| (direction, lane)));
    aims.flat_map(move |(direction, lane)| {
        delays.clone().map(move |delay| Glider { direction, lane, delay })
    })
}

/// With the pair itself they make symmetric objects, which samples seldom do.
fn mirror_images(pair: [Glider; 2]) -> impl Iterator<Item = [Glider; 2]> {
    let range = || -MIRRORED..=MIRRORED;
    range().flat_map(move |x| range().map(move |y| [x, y])).flat_map(move |by| {
        let image =
            move |axes, it: Glider| moved(Glider { direction: it.direction ^ axes, ..it }, by);
        (1..4).map(move |axes| pair.map(|glider| image(axes, glider)))
    })
}

fn sample(pairs: &[[Glider; 2]], seed: u64) -> Vec<Glider> {
    let mut random = fastrand::Rng::with_seed(seed);
    let [a, b] = pairs[random.u32(..pairs.len() as u32) as usize];
    let [c, d] = [(); 2].map(|()| {
        let [lane, delay] = SAMPLED.map(|range| random.i32(range));
        Glider { direction: random.i32(0..4), lane, delay }
    });
    vec![a, b, c, d]
}

fn moved(glider: Glider, [x, y]: [i32; 2]) -> Glider {
    let [dx, dy] = glider.step();
    Glider { lane: glider.lane + dx * x - dy * y, delay: glider.delay - 4 * dy * y, ..glider }
}
