use statblock_bestiary::nethack::scales::{self, Armor, Death, Enchanting, HeroPolymorph};
use statblock_bestiary::nethack::{Beatitude, Hero, Level, Reading, Wear};
use statblock_bestiary::statblock::Roller;

const PATIENCE: usize = 100;

fn describe(armor: &Armor) -> String {
    let (name, radius) = (armor.item().get().name, armor.light_radius());
    format!("{} {:+} {name}, light radius {radius}", armor.beatitude, armor.enchantment)
}

pub fn becomes_mail(story: &mut Vec<String>, rng: &mut dyn Roller) {
    let (hero, death, level) = (Hero::default(), Death::default(), Level::default());
    let slay = |kills| Some((kills, scales::remains(&death, &level, Reading::Page, rng).scales()?));
    let Some((kills, found)) = (1..=PATIENCE).find_map(slay) else {
        return story.push(format!("You slay {PATIENCE} gold dragons, and none leaves scales."));
    };
    let worn = found.wear(Wear::Worn);
    story.push(format!(
        "Gold dragon number {kills} leaves its scales. You wear: {}.",
        describe(&worn)
    ));

    let enchanted = scales::read_enchant_armor(&worn, Beatitude::Uncursed, &hero, rng);
    let Enchanting::Mail(mail) = enchanted else {
        return story.push("You read a scroll of enchant armor, but get no mail.".to_owned());
    };
    story.push(format!("You read a scroll of enchant armor: {}.", describe(&mail)));
    let mail = scales::read_light(&mail, Beatitude::Blessed, &hero, Reading::Page, rng);
    story.push(format!("You read a blessed scroll of light: {}.", describe(&mail)));
    if let HeroPolymorph::GoldDragon(hide) = scales::polymorph_hero(&mail, &hero, None, &[]) {
        story.push(format!("You polymorph into a gold dragon. In your hide: {}.", describe(&hide)));
    }
}
