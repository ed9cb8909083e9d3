//! Lookups, rolls and start-up, which the subject `run-time` measures for itself.

use anyhow::{Result, ensure};

use super::Options;
use crate::report::{Table, grouped, median};
use crate::roster::Roster;
use crate::subject::Profile::Release;
use crate::subject::{RELEASED, RELEASED_RUN_TIME, RUN_TIME};

pub fn all(options: &Options) -> Result<()> {
    let mut subjects = vec![RUN_TIME];
    subjects.extend(options.peers.contains(&RELEASED).then_some(RELEASED_RUN_TIME));
    let (mut keys, mut ids) = (Table::new("`from_key`, ns"), Table::new("`get` and a field, ns"));
    let mut rolls = Table::new("Weighted roll, ns");
    let mut maps = Table::new("Indexing by id, ns");
    let mut texts = Table::new("A translation, ns");
    let mut outputs = Vec::new();
    for &size in &options.sizes {
        Roster::create(size)?;
        subjects.iter().try_for_each(|subject| subject.build(Release).map(drop))?;
        outputs = vec![String::new(); subjects.len()];
        for _ in 0..options.runs {
            for (subject, output) in subjects.iter().zip(&mut outputs) {
                *output += &subject.run(Release)?.stdout;
            }
        }
        keys.row(format!("{}, present", grouped(size)), figures(&outputs, "key")?);
        keys.row(format!("{}, absent", grouped(size)), figures(&outputs, "absent key")?);
        ids.row(grouped(size), figures(&outputs, "id")?);
        for access in ["read", "write"] {
            maps.row(
                format!("{}, {access}", grouped(size)),
                parse(&outputs[0], &format!("map {access}"))?,
            );
        }
    }
    // The rest doesn't depend on the size.
    for outcomes in [11, 400] {
        rolls.row(format!("{outcomes} outcomes"), figures(&outputs, &format!("roll {outcomes}"))?);
    }
    texts.row("Either of two languages".to_owned(), parse(&outputs[0], "text")?);
    [keys, ids, maps, texts, rolls].iter().for_each(Table::print);
    println!("\nAllocations at start-up: {}.", figures(&outputs, "allocations")?[0].1);
    Ok(())
}

/// The figures in the first output, with the release's own from the second after Statblock's.
fn figures(outputs: &[String], measure: &str) -> Result<Vec<(String, f64)>> {
    let mut figures = parse(&outputs[0], measure)?;
    if let Some(released) = outputs.get(1) {
        figures.insert(1, (RELEASED.name.to_owned(), parse(released, measure)?[0].1));
    }
    Ok(figures)
}

/// The median of each contender's figures.
pub fn parse(output: &str, measure: &str) -> Result<Vec<(String, f64)>> {
    let mut figures = Vec::<(&str, Vec<f64>)>::new();
    for line in output.lines() {
        if let [what, name, figure] = line.split('\t').collect::<Vec<_>>()[..]
            && what == measure
        {
            match figures.iter_mut().find(|(known, _)| *known == name) {
                Some((_, samples)) => samples.push(figure.parse()?),
                None => figures.push((name, vec![figure.parse()?])),
            }
        }
    }
    ensure!(!figures.is_empty(), "nothing was printed for `{measure}`");
    Ok(figures.into_iter().map(|(name, samples)| (name.to_owned(), median(samples))).collect())
}
