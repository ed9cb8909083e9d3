//! What differs in variants, and in NetHack 3.6.

use statblock::Chance;
use statblock_bestiary::nethack::Gender::{Female, Male, Neutral};
use statblock_bestiary::nethack::Naming::Named;
use statblock_bestiary::nethack::VariantId::*;
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that};

const DNETHACK_FAMILY: [VariantId; 3] = [Dnethack, Notdnethack, Notnotdnethack];

#[test]
fn gnome_leaders_have_their_names() {
    let names = |variant| [Male, Female, Neutral].map(|gender| gnome_leader_name(variant, gender));
    let (lord, lady, unspecified) = (Named("gnome lord"), Named("gnome lady"), Naming::Unspecified);
    assert_eq!(names(Nethack5_0), [lord, lady, Named("gnome leader")]);
    assert_eq!([Nethack3_6, Slashem].map(names), [[lord; 3]; 2]);
    assert_eq!([Evilhack, Hackem].map(names), [[lord, lady, Named("gnome noble")]; 2]);
    assert_eq!(DNETHACK_FAMILY.map(names), [[lord, lady, unspecified]; 3]);
    assert_eq!(names(Grunthack), [Named("lord"), Named("lady"), unspecified]);
}

#[test]
fn a_variant_with_no_section_on_gnomes_is_unspecified() {
    for variant in [Slashthem, Fourk, Xnethack, Sporkhack, Unnethack, Dynahack, Splicehack] {
        for &gender in Gender::ALL {
            assert_eq!(gnome_leader_name(variant, gender), Naming::Unspecified);
            assert_eq!(gnome_ruler_name(variant, gender), Naming::Unspecified);
            assert_eq!(gender_after_growth(variant, gender), None);
        }
    }
}

#[test]
fn a_female_gnome_grows_by_the_variant() {
    let grown = |variant| (gnome_growth(variant), gender_after_growth(variant, Female));
    assert_eq!(
        [Nethack5_0, Evilhack, Hackem].map(grown),
        [(GnomeLine::KeepsGender, Some(Female)); 3]
    );
    assert_eq!([Nethack3_6, Slashem].map(grown), [(GnomeLine::TurnsMale, Some(Male)); 2]);
    assert_eq!(DNETHACK_FAMILY.map(grown), [(GnomeLine::SpeciesByGender, Some(Female)); 3]);
    assert_eq!(grown(Sporkhack), (GnomeLine::Unspecified, None));
    let rulers =
        [Nethack5_0, Nethack3_6, Dnethack].map(|variant| gnome_ruler_name(variant, Female));
    assert_eq!(rulers, ["gnome queen", "gnome king", "gnome queen"].map(Named));
}

#[test]
fn the_dnethack_family_has_its_own_gnome_lord() {
    for variant in DNETHACK_FAMILY {
        assert_eq!(gnome_lord_is_polymorph_form(variant), Answer::No);
        let grades = TalentGrades { low_light_vision: 2, martial_prowess: Prowess::Basic };
        assert_eq!(gnome_lord_talents(variant), Talents::Graded(grades));
        assert_eq!(gnome_lords_on_quest(variant, Quest::Android), QuestPresence::Zombified);
        assert_eq!(gnome_lords_on_quest(variant, Quest::Anachrononaut), QuestPresence::Zombified);
        assert_eq!(
            gnome_lords_on_quest(variant, Quest::GnomishRanger),
            QuestPresence::PeacefulAtHome
        );
    }
    assert_eq!(gnome_lord_is_polymorph_form(Nethack3_6), Answer::Yes);
    assert_eq!(gnome_lord_talents(Evilhack), Talents::Unspecified);
}

#[test]
fn throne_rooms_hold_courtiers_or_prisoners() {
    use ThroneRoomId::*;
    for variant in DNETHACK_FAMILY {
        assert_eq!(
            gnome_lord_court_odds(variant, GnomeRuler),
            CourtOdds::Exactly(Chance::new(1, 20))
        );
        assert_eq!(gnome_lord_court_odds(variant, Necromancer), CourtOdds::Unspecified);
        let prisoner = |room| gnome_lord_prisoner(variant, room);
        assert_eq!(
            [Random, KoboldLeader, OrcCaptain, UrukCaptain].map(prisoner),
            [PrisonerOdds::Possible; 4]
        );
        assert_eq!(
            [Necromancer, GnomeRuler].map(prisoner),
            [PrisonerOdds::Doubled, PrisonerOdds::Unspecified]
        );
    }
    assert_eq!(gnome_lord_court_odds(Nethack5_0, GnomeRuler), CourtOdds::ByDifficulty);
    assert_eq!(gnome_lord_prisoner(Slashem, Random), PrisonerOdds::Unspecified);
}

#[test]
fn slashem_turns_friendly_gnome_lords_into_zombies_except_in_bones() {
    let fate = |variant, hero, bones| gnome_lord_replacement(variant, hero, bones, Reading::Game);
    for hero in [Race::Gnome, Race::Dwarf] {
        assert_eq!(fate(Slashem, hero, false), Replacement::MostlyHostile(MonsterId::GnomeZombie));
        assert_eq!(fate(Slashem, hero, true), Replacement::Kept);
    }
    assert_eq!(fate(Slashem, Race::Elf, false), Replacement::Kept);
    assert_eq!(fate(Nethack5_0, Race::Gnome, false), Replacement::RandomMonster(Chance::new(2, 3)));
    assert_eq!(fate(Nethack5_0, Race::Dwarf, false), Replacement::Kept);
    assert_eq!(fate(Grunthack, Race::Gnome, false), Replacement::Unspecified);
}

#[test]
fn a_peaceful_gnome_lord_rises_as_a_hostile_zombie_at_the_callers_odds() {
    let (most, zombie) = (Chance::new(4, 5), Fate::Hostile(MonsterId::GnomeZombie));
    let fate = |variant, peaceful, bones, rng: &mut statblock::Explorer| {
        gnome_lord_fate(variant, Race::Dwarf, peaceful, bones, most, Reading::Page, rng)
    };
    assert_eq!(odds_that(|rng| fate(Slashem, true, false, rng) == zombie), "4/5");
    assert_eq!(certain(|rng| fate(Slashem, false, false, rng)), Fate::GnomeLord);
    assert_eq!(certain(|rng| fate(Slashem, true, true, rng)), Fate::GnomeLord);
    assert_eq!(odds_that(|rng| fate(Nethack5_0, true, false, rng) == Fate::RandomMonster), "2/3");
}

#[test]
fn dnethack_females_grow_through_species_of_their_own() {
    use GnomeSpecies::*;
    let line = |variant, gender| -> Vec<GnomeSpecies> {
        let next = |species: &GnomeSpecies| match gnome_grows_into(variant, *species, gender) {
            NextSpecies::Becomes(next) => Some(next),
            _ => None,
        };
        std::iter::successors(Some(Gnome), next).collect()
    };
    for variant in DNETHACK_FAMILY {
        assert_eq!(line(variant, Female), [Gnome, Lady, Queen]);
        assert_eq!(line(variant, Male), [Gnome, Lord, King]);
    }
    assert_eq!(line(Nethack3_6, Female), [Gnome, Lord, King]);
    assert_eq!(line(Nethack5_0, Female), [Gnome, Leader, Ruler]);
    assert_eq!(gnome_grows_into(Nethack5_0, Lady, Female), NextSpecies::Absent);
    assert_eq!(gnome_grows_into(Dnethack, Queen, Female), NextSpecies::FullGrown);
}

#[test]
fn scales_have_their_names_and_slots() {
    assert_eq!(
        [Nethack5_0, Sporkhack, Evilhack].map(gold_scales_name),
        [Named("gold dragon scales"); 3]
    );
    let names = |variant| (gold_scales_name(variant), gold_scales_known_elsewhere_as(variant));
    assert_eq!(
        [Dynahack, Unnethack].map(names),
        [(Named("gold dragon scales"), Some("glowing dragon scales")); 2]
    );
    assert_eq!(gold_scales_known_elsewhere_as(Sporkhack), None);
    assert_eq!(gold_scales_name(Slashthem), Named("golden dragon scales"));
    assert_eq!([Fourk, Xnethack].map(gold_scales_name), [Naming::Unspecified; 2]);
    assert_eq!(gold_scales_name(Nethack3_6), Naming::Absent);
    let worn = |variant| (dragon_scales_slot(variant), dragon_scales_upgrade(variant));
    assert_eq!(
        [Fourk, Xnethack, Evilhack, Hackem].map(worn),
        [(ScalesSlot::Cloak, ScalesUpgrade::ScaledArmor); 4]
    );
    assert_eq!(
        [Nethack5_0, Splicehack, Slashthem].map(worn),
        [(ScalesSlot::Body, ScalesUpgrade::ScaleMail); 3]
    );
}

#[test]
fn worn_effects_say_how_sure_they_are() {
    use WornEffect::*;
    let (light, scaled) = (LIGHT_ALONE, GOLD_SCALED_ARMOR_EFFECTS);
    assert_eq!(Vec::from_iter(light), [Light]);
    assert_eq!(Vec::from_iter(scaled), [Light, Infravision, Clairvoyance]);
    assert_eq!(gold_scales_effects(Sporkhack, false), WornEffects::Exactly(light));
    assert_eq!(gold_scales_effects(Splicehack, false), WornEffects::AtLeast(light));
    assert_eq!(gold_scales_effects(Evilhack, true), WornEffects::Exactly(scaled));
    assert_eq!(gold_scales_effects(Hackem, true), WornEffects::Roughly(scaled));
    assert_eq!(gold_scales_effects(Evilhack, false), WornEffects::Unspecified);
    for upgraded in [false, true] {
        assert_eq!(gold_scales_effects(Slashthem, upgraded), WornEffects::Roughly(light));
    }
}
