//! Importing sheets: every step, in order, up to files that are checked and ready to save.

mod advice;
mod blame;
mod cells;
mod columns;
mod computed;
mod constants;
mod differences;
mod elements;
mod families;
mod files;
mod filling;
mod jobs;
mod keys;
mod lineage;
mod losses;
mod merge;
mod options;
mod outdated;
mod placement;
mod plan;
mod proposals;
mod references;
mod refusal;
mod relative;
mod report;
mod restate;
mod retype;
mod rows;
mod schema;
mod sources;
mod summary;
mod tabs;
mod trees;
mod typed;
mod written;

use std::path::{Path, PathBuf};

use statblock_core::diagnostic::{Code, Faults};
use statblock_core::limits::{self, Limit};
use statblock_core::load::Input;
use statblock_core::model::{Model, Pack};
use statblock_core::name::canonical;
use statblock_core::{Analysis, draft};

use self::computed::Overrides;
use self::files::{Change, Files};
use self::filling::Filling;
use self::jobs::{Job, Log};
pub use self::options::{Nesting, Options, Reference, Rust};
use self::plan::Planner;
use self::proposals::{Proposed, Proposer};
pub use self::refusal::Refusal;
pub use self::report::Report;
use self::rows::RowReader;
pub use self::summary::Summary;
use self::trees::Declared;
use self::typed::Typed;
use self::written::Written;
use super::read::{KEY_HELP, Keys};
pub use crate::schema::Override;
use statblock_disk::failure::{Failure, Outcome};
use statblock_edit::Document;
use statblock_inspect::lookup;

/// An import that has been checked, and that nothing has been written for.
pub struct Prepared {
    folder: PathBuf,
    changes: Vec<Change>,
    /// The schemas that were inferred.
    pub schemas: Vec<String>,
    /// What happens to each table.
    pub summaries: Vec<Summary>,
    /// What was guessed or passed over.
    pub notes: Vec<String>,
}

impl Prepared {
    /// The files that change or are new.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.changes.iter().map(|change| change.path.as_path())
    }

    /// Writes all those files, or none.
    ///
    /// # Errors
    /// As for [`statblock_edit::save`].
    pub fn save(&self) -> Outcome {
        if self.changes.is_empty() {
            Ok(())
        } else {
            statblock_edit::save(&self.folder, &self.changes)
        }
    }
}

/// Works out and checks the import of some files into the last pack of `input`. A pack that has no
/// files yet gets a `pack.toml`.
///
/// # Errors
/// If the files can't be read as entries, or the pack would not compile with them.
pub fn prepare(input: &Input, options: &Options) -> Result<Prepared, Refusal> {
    let documents: Option<Vec<Document>> =
        input.sources.iter().map(|(_, file)| Document::parse(file.text())).collect();
    let documents = documents.ok_or_else(|| schema::broken(&Files::new(input)))?;
    let declared = Declared::new(&documents);
    if !options.overrides.is_empty() && !options.proposes() {
        return Err(Failure::Usage("`--as` needs `--infer` or `--rust`".into()).into());
    }
    let mut overrides = Overrides::default();
    let prepared = loop {
        let (mut files, log) = (Files::new(input), Log::new(input.sources.clone()));
        files.add_manifest();
        let import =
            Import { input, options, documents: &documents, declared: &declared, files, log };
        match import.run(&overrides) {
            Ok(Attempt::Again(more)) => overrides = more,
            Ok(Attempt::Done(prepared)) => break Ok(prepared),
            Err(refusal) => break Err(refusal),
        }
    };
    prepared.map_err(|refusal| match refusal {
        Refusal::Faults(faults) if options.nesting.is_none() && concerns_keys(&faults) => {
            Refusal::Faults(with_advice(faults, input, options, &declared))
        }
        other => other,
    })
}

fn concerns_keys(faults: &Faults) -> bool {
    faults.iter().next().is_some_and(|(fault, _)| {
        [Code::Duplicate, Code::MissingKey].contains(&fault.code)
            || fault.help.as_deref() == Some(KEY_HELP)
    })
}

/// `faults`, the first of them with the flags that would give the sheet keys, if it lacks those.
fn with_advice(faults: Faults, input: &Input, options: &Options, declared: &Declared) -> Faults {
    let (files, mut log) = (Files::new(input), Log::new(input.sources.clone()));
    let jobs = sources::read(options, Keys::Unknown, (files.folder(), declared), &mut log)
        .map(|(jobs, _)| jobs);
    let (Ok([job]), Some((_, sources))) = (jobs.as_deref(), faults.iter().next()) else {
        return faults;
    };
    let mut diagnostics: Vec<_> = faults.iter().map(|(fault, _)| fault.clone()).collect();
    let advice = advice::on_keys(job, draft(input).as_ref(), options);
    if !advice.is_empty() {
        // The others are more of the same.
        diagnostics.truncate(1);
    }
    diagnostics[0].notes.extend(advice);
    Faults::new(diagnostics, sources.clone())
}

/// What came of one try at an import.
enum Attempt {
    Done(Prepared),
    Again(Overrides),
}

struct Import<'a> {
    input: &'a Input,
    options: &'a Options<'a>,
    /// The files of `input`.
    documents: &'a [Document<'a>],
    /// The tables that they declare.
    declared: &'a Declared,
    files: Files<'a>,
    log: Log,
}

impl Import<'_> {
    fn run(mut self, overrides: &Overrides) -> Result<Attempt, Refusal> {
        let options = self.options;
        let pack = (self.files.folder().as_path(), self.declared);
        let (mut jobs, typed) = sources::read(options, options.keys(), pack, &mut self.log)?;
        let (mut before, stand_ins, Proposed { schemas, constants, .. }) =
            self.declare(&mut jobs, typed)?;
        let mut fillings = Vec::new();
        for job in &jobs {
            let id = lookup::find_table(&before, &job.table)?;
            let written = Written::find(self.input, self.documents, &job.table);
            lineage::fill_faulty_entries(&mut before, id, &written);
            let reader = RowReader { job, pack: &before, id, options, overrides };
            let (rows, pruned) = reader.read(&mut self.log)?;
            let is_told = !options.prune && job.recorded.is_none();
            self.log.notes.extend(rows::unmatched(job, &rows, &before[id]).filter(|_| is_told));
            let input = || self.files.input_with(&stand_ins);
            let unpatched = families::unpatched(&input, &before, &job.table, &written);
            fillings.push(Filling { id, job, written, rows, pruned, unpatched });
        }
        if !constants.is_empty() {
            constants::write(
                &constants,
                (&jobs, &stand_ins),
                (&mut self.files, self.documents),
                &mut self.log,
            )?;
        }
        self.log.check()?;
        options.split.map(|field| placement::check_split(field, &before, &fillings)).transpose()?;
        let mut planner = Planner::new(self.documents);
        let plans: Vec<_> =
            fillings.iter().map(|filling| planner.plan(&before, filling, options.split)).collect();
        self.files.add_splices(planner.finish());
        let mut reworded = Vec::new();
        for (filling, plan) in fillings.iter().zip(plans) {
            self.files.add_definitions(&before[filling.id].key, plan.additions, &filling.written);
            reworded.push(plan.held);
        }
        let changes = self.files.changes();
        let mut rows = fillings.iter().flat_map(|filling| &filling.rows);
        let is_trial = !overrides.takes_all && rows.any(|row| !row.computed.is_empty());
        let after = match self.compile(&before, &fillings, &changes) {
            Err(_) if is_trial => return Ok(Attempt::Again(overrides.with_all())),
            after => after?,
        };
        if let Some(more) = overrides.widened([&before, &after], &fillings, &mut self.log) {
            return Ok(Attempt::Again(more));
        }
        let summaries = fillings.iter().zip(reworded).map(|(filling, held)| Summary {
            held,
            pinned: losses::check([&before, &after], filling, options, &mut self.log),
            ..Summary::new(&before, &after, filling, &mut self.log)
        });
        let summaries = summaries.collect();
        self.log.check()?;
        for job in jobs.iter().filter(|_| !schemas.is_empty()) {
            self.log.notes.extend(advice::on_references(job, &after, options));
        }
        let folder = self.files.folder().clone();
        Ok(Attempt::Done(Prepared { folder, changes, schemas, summaries, notes: self.log.notes }))
    }

    /// Gives `jobs` their keys. Returns the pack with a table for each and an entry for each key,
    /// the TOML of the entries that only stand in there, and what had to be proposed.
    fn declare(
        &mut self,
        jobs: &mut [Job],
        typed: Option<Typed>,
    ) -> Result<(Model, String, Proposed), Refusal> {
        let Self { input, options, documents, .. } = *self;
        let missing: Vec<String> = jobs
            .iter()
            .map(|job| job.table.clone())
            .filter(|table| !self.declared.tables.contains(table))
            .collect();
        let missing: Vec<&str> = missing.iter().map(String::as_str).collect();
        let mut known = schema::known(&missing, &self.files, options)?;
        for Reference { table, .. } in options.references {
            let id = lookup::find_table(&known, table)?;
            lineage::fill_faulty_entries(
                &mut known,
                id,
                &Written::find(input, documents, &canonical(table)),
            );
        }
        if !outdated::is_of_pack(jobs, &known, &self.log) {
            if jobs.iter().any(|job| job.recorded.is_some()) {
                let note =
                    "the workbook comes from a pack with other entries, so every cell counts";
                self.log.notes.push(note.to_owned());
            }
            jobs.iter_mut().for_each(|job| job.recorded = None);
        }
        for job in jobs.iter_mut() {
            job.recorded.take_if(|_| missing.contains(&&*job.table));
            let table = &known[lookup::find_table(&known, &job.table)?];
            outdated::drop(job, (&known, table), options, &mut self.log);
        }
        self.log.check()?;
        keys::add_labels(&mut known, &[]);
        // Ids may lead to the entries that other rows bring, and keys may be ids.
        self.find_keys(jobs, &known, false)?;
        references::resolve(jobs, &known, options)?;
        self.find_keys(jobs, &known, true)?;

        let stand_ins = schema::stand_ins(jobs, &known)?;
        let (files, log) = (&mut self.files, &mut self.log);
        let mut proposer =
            Proposer { files, documents, options, known: &known, missing: &missing, log };
        let proposed =
            if options.proposes() { proposer.propose(jobs, typed)? } else { Proposed::default() };
        if !proposed.schemas.is_empty() || proposed.has_new_types || !stand_ins.is_empty() {
            let pack = draft(&self.files.input_with(&stand_ins));
            known = pack.ok_or_else(|| schema::broken(&self.files))?;
        }
        keys::add_labels(&mut known, jobs);
        for list in jobs.iter_mut().flat_map(|job| &mut job.lists) {
            let table = &known[lookup::find_table(&known, &list.table)?];
            keys::find(list, table, &Written::default(), options, &mut self.log);
        }
        Ok((known, stand_ins, proposed))
    }

    /// Finds the keys of the jobs where those are ids, or of the others.
    fn find_keys(&mut self, jobs: &mut [Job], known: &Model, are_ids: bool) -> Outcome {
        for job in jobs {
            if references::hold_keys(&job.sheet, self.options.references) == are_ids {
                let written = Written::find(self.input, self.documents, &job.table);
                let table = &known[lookup::find_table(known, &job.table)?];
                keys::find(job, table, &written, self.options, &mut self.log);
            }
        }
        Ok(())
    }

    /// The pack with `changes`, or its errors at the cells that they come from.
    fn compile(
        &self,
        before: &Model,
        fillings: &[Filling],
        changes: &[Change],
    ) -> Result<Pack, Refusal> {
        let edited = self.files.input();
        within_limits(&edited)?;
        let analysis = Analysis::new(edited);
        if !analysis.has_errors() {
            return analysis.into_pack().map_err(Refusal::Faults);
        }
        let witness = blame::Witness { input: self.input, changes, fillings };
        let mut faults = witness.blame(&analysis, before, self.documents);
        for fault in faults.iter_mut().filter(|fault| fault.code == Code::UnknownName) {
            if self.options.prune && self.options.nesting.is_none() {
                fault.help("`--prune` removes each entry that has no row");
            }
        }
        Err(self.log.refusal(faults))
    }
}

/// Refuses files that could not be loaded again.
fn within_limits(input: &Input) -> Result<(), Failure> {
    let sizes = || input.sources.iter().map(|(_, file)| file.text().len());
    let measures =
        [(limits::FILE_SIZE, sizes().max().unwrap_or(0)), (limits::PACK_SIZE, sizes().sum())];
    match measures.into_iter().find(|(limit, size)| *size > limit.max) {
        Some((Limit { name, max }, _)) => Err(Failure::Content(format!(
            "the sheet would take the pack past the `{name}` limit of {max} bytes"
        ))),
        None => Ok(()),
    }
}
