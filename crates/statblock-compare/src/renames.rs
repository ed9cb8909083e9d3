//! Constants and rules that have another name, and are otherwise as they were.

use crate::counterparts::Positions;
use crate::equivalence::Same;
use crate::pairing::Pairing;

impl Pairing<'_> {
    /// Pairs each constant and rule that has only been renamed with its old self.
    pub fn follow_renames(&mut self) {
        let (old, new) = (self.old.pack, self.new.pack);
        let twins = Positions::twins(&self.old.others.consts, &self.new.others.consts, &|a, b| {
            let (was, now) = (&old.consts[a], &new.consts[b]);
            self.same_type(&was.ty, &now.ty)
                && self.same((&was.value, &was.ty), (&now.value, &now.ty))
        });
        Positions::join(&mut self.old.others.consts, &mut self.new.others.consts, &twins);

        // A renamed rule is only like its old self once the renamed rules that it calls are paired.
        loop {
            let twins =
                Positions::twins(&self.old.others.rules, &self.new.others.rules, &|a, b| {
                    let (was, now) = (&old.rules[a], &new.rules[b]);
                    let same = Same::new(self, &was.locals, &now.locals);
                    // The rule of an entry is followed through its field, which has former names.
                    was.owner.is_none()
                        && now.owner.is_none()
                        && same.signature(was, now)
                        && same.rule(was, now)
                });
            if twins.is_empty() {
                return;
            }
            Positions::join(&mut self.old.others.rules, &mut self.new.others.rules, &twins);
        }
    }
}
