//! The items generated for `nethack`.

use statblock::{Chance, Dice, List};
use statblock_bestiary::nethack::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    ItemId: Aklys AmuletOfLifeSaving AmuletOfYendor Arrow BattleAxe Boulder Bow Bugle Chest Corpse
        Crossbow CrossbowBolt Dagger Dart GoldDragonScaleMail GoldDragonScales GoldPiece Knife
        LongSword LucernHammer PotionOfAcid PotionOfBlindness PotionOfConfusion PotionOfExtraHealing
        PotionOfFullHealing PotionOfGainLevel PotionOfHealing PotionOfInvisibility PotionOfParalysis
        PotionOfPolymorph PotionOfSickness PotionOfSleeping PotionOfSpeed PotionOfWater
        ScrollOfCreateMonster ScrollOfEarth ScrollOfEnchantArmor ScrollOfLight ScrollOfTeleportation
        SpellbookOfTurnUndead Statue TallowCandle Tin TinOpener TwoHandedSword UnicornHorn
        WandOfCold WandOfCreateMonster WandOfDeath WandOfDigging WandOfFire WandOfLightning
        WandOfMagicMissile WandOfMakeInvisible WandOfPolymorph WandOfSleep WandOfSpeedMonster
        WandOfStriking WandOfTeleportation WandOfUndeadTurning WaxCandle;
    MinesMapId: AlleyTown BazaarTown BustlingTown Catacombs CollegeTown Filler GrottoTown
        MimicOfTheMines OrcishTown TownSquare WineCellar;
    MinesRegion: Filler Minetown MinesEnd;
    MonsterId: AlignedCleric BabyGoldDragon BlackLight BlackUnicorn Captain DwarfRuler FlamingSphere
        FloatingEye FreezingSphere GasSpore Ghost Gnome GnomeLeader GnomeRuler GnomeZombie
        GnomishWizard GoldDragon GrayUnicorn GridBug Guard HighCleric Jackal KeystoneKop KiRin
        KoboldLeader KopKaptain KopLieutenant KopSergeant Lieutenant Lizard OrcCaptain Pestilence
        Sergeant Shade ShockingSphere Shopkeeper Soldier VladTheImpaler WatchCaptain Watchman
        WhiteUnicorn YellowLight;
    Answer: Yes No Unspecified;
    Reading: Page Game;
    Ground: Floor Undiggable Ice Water Lava;
    Trap: Hole TrapDoor Teleportation LevelTeleporter MagicPortal Pit SpikedPit Web BearTrap Other;
    TrapExit: Fall Teleport;
    GoldArmor: Scales Mail;
    Wear: Unworn Worn Embedded;
    WornEffect: Light HallucinationResistance Infravision Clairvoyance;
    Occupant: GnomeLord RandomMonster;
    Beatitude: Cursed Uncursed Blessed;
    Gender: Male Female Neutral;
    Race: Human Elf Dwarf Gnome Orc;
    ItemClass: Amulet Armor Ball Chain Coin Food Gem LargeRock Potion Ring Scroll Spellbook Tool
        Venom Wand Weapon;
    Material: Bone Cloth Copper DragonHide Flesh Gemstone Glass Gold Iron Leather Liquid Metal
        Mineral Mithril Paper Plastic Platinum Silver Vegetable Wax Wood;
    Property: AcidResistance Adornment AggravateMonster Blindness Clairvoyance ColdResistance
        Conflict Confusion DisintegrationResistance Displacement FireResistance Flying FreeAction
        Fumbling Hallucination Hunger Invisibility Jumping Levitation LifeSaving MagicResistance
        MagicalBreathing PoisonResistance Polymorph PolymorphControl Protection
        ProtectionFromShapeChangers Reflection Regeneration Searching SeeInvisible ShockResistance
        SleepResistance Sleepiness SlowDigestion Speed Stealth Strangulation SustainAbility
        Telepathy TeleportControl Teleportation Unchanging Warning WaterWalking;
    Slot: Body Boots Cloak Eyes Finger Gloves Helmet Neck Shield Shirt;
    AttackEffect: Acid ArcaneSpell Blind Charm ClericalSpell Cold Confuse Corrode Curse Death Decay
        Digest Disease Disenchant Disintegration DrainConstitution DrainDexterity DrainEnergy
        DrainIntelligence DrainLife Famine Fire Hallucinate Heal Lycanthropy MagicMissile Paralyse
        Pestilence Petrify Physical Poison Polymorph RandomBreath Rust Seduce Shock Sleep Slime Slow
        StealAmulet StealGold StealItem Stick Stun Teleport WoundLegs Wrap;
    AttackMethod: Bite Breath Butt Cast Claw DeathBurst Engulf Explode Gaze Hug Kick Passive Spit
        Sting Tentacle Touch Weapon;
    Colour: Black Blue BrightBlue BrightCyan BrightGreen BrightMagenta Brown Cyan Gray Green Magenta
        Orange Red White Yellow;
    Generation: Genocidable LargeGroup NeverRandom NoCorpse NotInHell OnlyInHell SmallGroup Unique;
    MonsterClass: Angel Ant Bat Blob Centaur Cockatrice Demon Dog Dragon Eel Elemental Eye Feline
        Fungus Ghost Giant Gnome Golem Gremlin Human Humanoid Imp Jabberwock Jelly Kobold Kop
        Leprechaun Lich Light Lizard Mimic Mummy Naga Nymph Ogre Orc Piercer Pudding Quadruped
        QuantumMechanic Rodent RustMonster Snake Spider Trapper Troll UmberHulk Unicorn Vampire
        Vortex Worm WormTail Wraith Xan Xorn Yeti Zombie Zruty;
    Resistance: Acid Cold Disintegration Fire Petrification Poison Shock Sleep;
    Size: Tiny Small Medium Large Huge Gigantic;
    Sound: Arrest Bark Bellow Boast Bribe Burble Buzz Chirp Cuss Djinni Groan Growl Grunt Guard
        Guardian Gurgle Hiss Imitate Incantation Laugh Leader Lycanthrope Mew Moo Mumble Neigh
        Nemesis Nurse Oracle Orcish Priest Rattle Rider Roar Seduce Shopkeeper Shriek Silent Soldier
        Speech Squawk Squeak Trumpet Vampire Wail;
    Trait: Acidic Amorphous Amphibious Animal Breathless CannotPickUp Carnivore Clings CollectsItems
        ControlsTeleport Demon Displaces Domestic Dwarf Elf Eyeless Female Flies Giant Gnome
        Handless Headless Herbivore Hides HidesUnderObjects Hostile Human Humanoid Infravisible
        Infravision LaysEggs LetsHeroApproach LikesGems LikesGold LikesMagic Limbless Lord
        Lycanthrope Male Mercenary Metallivore Mindless Minion Nasty NeedsPick Neuter
        NotPolymorphForm Orc Peaceful Poisonous Prince ProperName Regenerates SeesInvisible
        Serpentine Shapeshifter Stalks Strong Swims Teleports ThickHide ThrowsBoulders Tunnels
        Undead Unsolid WaitsForHero WalksThroughWalls Wanders WantsAmulet WantsArtifact WantsBell
        WantsBook WantsCandelabrum;
    ThroneRoomId: DwarfRuler GnomeRuler KoboldLeader Necromancer OrcCaptain Random UrukCaptain;
    VariantId: Dnethack Dynahack Evilhack Fourk Grunthack Hackem Nethack3_6 Nethack5_0 Notdnethack
        Notnotdnethack Slashem Slashthem Splicehack Sporkhack Unnethack Xnethack;
    GnomeLine: KeepsGender TurnsMale SpeciesByGender Unspecified;
    Prowess: Basic;
    ScalesSlot: Body Cloak Unspecified;
    ScalesUpgrade: ScaleMail ScaledArmor Unspecified;
    Quest: Anachrononaut Android GnomishRanger;
    QuestPresence: Zombified PeacefulAtHome Unspecified;
    PrisonerOdds: Possible Doubled Unspecified;
}

structs! {
    MinesMap { name: &'static str, region: MinesRegion, gnome_lords: &'static [Placement] }
    Stack { item: ItemId, count: u8, lit: bool }
    MapSquare { x: u8, y: u8 }
    Placed { spot: Spot, occupant: Occupant }
    Placement { spot: Spot, chance: Chance }
    Attack { method: AttackMethod, dice: Dice, effect: AttackEffect }
    Item { name: &'static str, class: ItemClass, appearance: Option<&'static str>,
        slot: Option<Slot>, ac: Option<u8>, damage_small: Option<Dice>, damage_large: Option<Dice>,
        to_hit: Option<i8>, price: u16, weight: u16, probability: u16, material: Material,
        colour: Colour, magic: bool, stacks: bool, property: Option<Property>, nutrition: u16 }
    Monster { name: &'static str, male_name: Option<&'static str>,
        female_name: Option<&'static str>, class: MonsterClass, glyph: char, colour: Colour,
        level: u8, speed: u8, ac: i8, mr: u8, alignment: i8, difficulty: u8, frequency: u8,
        generation: GenerationSet, attacks: &'static [Attack], weight: u16, nutrition: u16,
        sound: Sound, size: Size, resists: ResistanceSet, conveys: ResistanceSet, traits: TraitSet,
        grows_into: Option<MonsterId>, experience: Option<u16> }
    TalentGrades { low_light_vision: u8, martial_prowess: Prowess }
    ThroneRoom { ruler: Option<MonsterId>, gnome_lord_chance: Option<Chance>, prisoner: PrisonerOdds
        }
    Variant { name: &'static str }
}

sampled_structs! {
    Outfitting { rogue_level: bool, no_teleport: bool, creating_mines_level: bool, square_lit: bool,
        peaceful: bool, hero_sees_invisible: bool, reading: Reading }
}

variants! {
    Spot { Anywhere, InTown, LockedRoom, At(MapSquare) }
    Talents { Graded(TalentGrades), Absent, Unspecified }
    WornEffects { Exactly(WornEffectSet), AtLeast(WornEffectSet), Roughly(WornEffectSet), Absent,
        Unspecified }
    Replacement { Kept, RandomMonster(Chance), MostlyHostile(MonsterId), Unspecified }
    CourtOdds { Exactly(Chance), ByDifficulty, Unspecified }
    Naming { Named(&'static str), Absent, Unspecified }
}

signatures! {
    ItemId::get => fn(ItemId) -> &'static Item;
    MinesMapId::get => fn(MinesMapId) -> &'static MinesMap;
    MonsterId::get => fn(MonsterId) -> &'static Monster;
    ThroneRoomId::get => fn(ThroneRoomId) -> &'static ThroneRoom;
    VariantId::get => fn(VariantId) -> &'static Variant;
    ArmamentList::new() => List<Stack, 4>;
    StartingInventoryList::new() => List<Stack, 8>;
    StartingWeaponsList::new() => List<Stack, 4>;
    SuppliesList::new() => List<Stack, 4>;
    PlaceGnomeLordsList::new() => List<Placed, 8>;
    ItemId::from_name => fn(&str) -> Option<ItemId>;
    MinesMapId::from_name => fn(&str) -> Option<MinesMapId>;
    VariantId::from_name => fn(&str) -> Option<VariantId>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    constants! { transcript;
        DEFAULT_READING: Reading;
        FLEEING_STOPS_RANGED_ATTACKS: bool;
        USABLE_MAGIC: ItemSet;
        LAST_SUMMONS_CHANCE: Chance;
        BUGLE_REACH: u8;
        CLEAR_HEAD_MEAT: MonsterId;
        DEFENSE_RANGE_SQUARED: u16;
        HEALING_POTIONS: &[ItemId];
        SEARCH_STOP_CHANCE: Chance;
        TIN_CHANCE: Chance;
        TIN_OPENERS: ItemSet;
        CLONE_CORPSE_CHANCE: Chance;
        GOLD_ARMOR_EFFECTS: WornEffectSet;
        GOLD_ARMOR_SPECIES: MonsterId;
        GOLD_DRAGON_FORM_LIGHT: u8;
        LAMP_LIGHT: u8;
        NEW_SCALES_BEATITUDE: Beatitude;
        NEW_SCALES_ENCHANTMENT: i8;
        GAIN_LEVEL_HIT_POINTS: Dice;
        MINES_SWAP_CHANCE: Chance;
        GOLD_SCALED_ARMOR_EFFECTS: WornEffectSet;
        LIGHT_ALONE: WornEffectSet;
    }
    const_functions! { transcript;
        attacks_at_range: (monster: MonsterId, fleeing: bool) -> bool;
        collects: (monster: MonsterId, item: ItemId) -> bool;
        elbereth_scares: (monster: MonsterId, in_force: bool) -> Answer;
        class_weight: (monster: MonsterId, level_difficulty: u8, hero_level: u8) -> u8;
        can_start_with_items: (monster: MonsterId) -> bool;
        defensive_die: (difficulty: u8) -> u8;
        answers_bugle: (monster: MonsterId) -> bool;
        blows_bugle: (monster: MonsterId) -> bool;
        can_dig_through: (ground: Ground, trap: Option<Trap>) -> bool;
        defensive_rank: (monster: MonsterId, item: ItemId) -> Option<u8>;
        drinks_to_cure_blindness: (monster: MonsterId) -> bool;
        exit_by_trap: (trap: Trap) -> Option<TrapExit>;
        is_badly_hurt: (hp: u16, max_hp: u16, hero_level: u8, reading: Reading) -> bool;
        is_fast_enough_to_flee: (speed: u8) -> bool;
        wound_divisor: (hero_level: u8) -> u8;
        effect_experience: (effect: AttackEffect, level: u8) -> u16;
        experience: (monster: MonsterId, level: u8, ac: i8, reading: Reading) -> u32;
        experience_formula: (monster: MonsterId, level: u8, ac: i8) -> u32;
        method_experience: (method: AttackMethod) -> u8;
        gold_armor_item: (form: GoldArmor) -> ItemId;
        gold_armor_light: (form: GoldArmor, beatitude: Beatitude, wear: Wear) -> u8;
        mail_beatitude: (armor: Beatitude, scroll: Beatitude) -> Beatitude;
        mail_enchantment: (enchantment: i8, scroll: Beatitude) -> i8;
        stack_of: (found: Option<ItemId>) -> Option<Stack>;
        weapon_die: (monster: MonsterId) -> u8;
        adjusted_level: (monster: MonsterId, level_difficulty: u8, hero_level: u8) -> u8;
        grown_form: (monster: MonsterId, level: u8) -> Option<MonsterId>;
        growth_threshold: (level: u8) -> u16;
        level_limit: (monster: MonsterId) -> u8;
        may_be_swapped: (monster: MonsterId, peaceful: bool, hero: Race, reading: Reading) -> bool;
        offensive_die: (difficulty: u8) -> u8;
        has_eyes: (monster: MonsterId) -> bool;
        has_hands: (monster: MonsterId) -> bool;
        ignores_boulders: (monster: MonsterId) -> bool;
        is_adult_dragon: (monster: MonsterId) -> bool;
        is_armed: (monster: MonsterId) -> bool;
        is_floater: (monster: MonsterId) -> bool;
        is_living: (monster: MonsterId) -> bool;
        is_rider: (monster: MonsterId) -> bool;
        is_safe_from_boulders: (monster: MonsterId, helmet: Option<Material>) -> bool;
        is_unicorn: (monster: MonsterId) -> bool;
        monster_name: (monster: MonsterId, gender: Gender) -> &'static str;
        moves_diagonally: (monster: MonsterId) -> bool;
        understands_items: (monster: MonsterId) -> bool;
        gender_after_growth: (variant: VariantId, gender: Gender) -> Option<Gender>;
        gnome_growth: (variant: VariantId) -> GnomeLine;
        gnome_leader_name: (variant: VariantId, gender: Gender) -> Naming;
        gnome_lord_is_polymorph_form: (variant: VariantId) -> Answer;
        gnome_lord_talents: (variant: VariantId) -> Talents;
        gnome_ruler_name: (variant: VariantId, gender: Gender) -> Naming;
        dragon_scales_slot: (variant: VariantId) -> ScalesSlot;
        dragon_scales_upgrade: (variant: VariantId) -> ScalesUpgrade;
        gold_scales_effects: (variant: VariantId, upgraded: bool) -> WornEffects;
        gold_scales_name: (variant: VariantId) -> Naming;
        gnome_lord_replacement: (variant: VariantId, hero: Race, bones_level: bool,
            reading: Reading) -> Replacement;
        gnome_lords_on_quest: (variant: VariantId, quest: Quest) -> QuestPresence;
        gnome_lord_court_odds: (variant: VariantId, room: ThroneRoomId) -> CourtOdds;
        gnome_lord_prisoner: (variant: VariantId, room: ThroneRoomId) -> PrisonerOdds;
    }
    random_functions! { transcript;
        gnome_is_peaceful: (hero: Race, turned_neutral: bool, alignment_record: i32) -> bool;
        looks_for_items: (peaceful: bool) -> bool;
        closes_list: (monster: MonsterId, level_difficulty: u8) -> bool;
        court_gnome: (level_difficulty: u8, hero_level: u8) -> Option<MonsterId>;
        gnomes_listed: (level_difficulty: u8) -> u8;
        looting_summons: (confused: bool, has_gold: bool, level_has_chest: bool) -> bool;
        random_gnome: (level_difficulty: u8, hero_level: u8) -> Option<MonsterId>;
        defensive_item: (monster: MonsterId, no_teleport: bool, reading: Reading) -> Option<ItemId>;
        defensive_roll: (monster: MonsterId, level: u8, no_teleport: bool, reading: Reading) ->
            Option<ItemId>;
        is_issued_supplies: (monster: MonsterId) -> bool;
        starting_defensive_item: (monster: MonsterId, level: u8, no_teleport: bool,
            reading: Reading) -> Option<ItemId>;
        summoning_item: () -> ItemId;
        teleportation_item: () -> ItemId;
        beatitude_after_light: (armor: Beatitude, scroll: Beatitude, reading: Reading) -> Beatitude;
        leaves_scales: (monster: MonsterId, revived: bool) -> bool;
        scales_survive_enchanting: (enchantment: i8) -> bool;
        statue_holds_scales: (monster: MonsterId, revived: bool, reading: Reading) -> bool;
        armament: (monster: MonsterId, level: u8) -> ArmamentList;
        candle: () -> ItemId;
        missile_count: () -> u8;
        starting_candle: (monster: MonsterId, creating_mines_level: bool, square_lit: bool) ->
            Option<Stack>;
        starting_inventory: (monster: MonsterId, level: u8, at: Outfitting) ->
            StartingInventoryList;
        starting_weapons: (monster: MonsterId) -> StartingWeaponsList;
        supplies: (monster: MonsterId, level: u8, at: Outfitting) -> SuppliesList;
        max_hp_after_kill: (max_hp: u16, level: u8, victim_level: u8) -> u16;
        random_gender: (monster: MonsterId) -> Gender;
        starting_hit_points: (monster: MonsterId, level: u8, endgame: bool) -> u16;
        gnome_lord_or_swap: (hero: Race, reading: Reading) -> Occupant;
        place_gnome_lords: (layout: MinesMapId, hero: Race, reading: Reading) ->
            PlaceGnomeLordsList;
        common_miscellaneous_item: (peaceful: bool, hero_sees_invisible: bool) -> Option<ItemId>;
        miscellaneous_item: (difficulty: u8, living: bool, peaceful: bool,
            hero_sees_invisible: bool) -> Option<ItemId>;
        miscellaneous_roll: (monster: MonsterId, level: u8, peaceful: bool,
            hero_sees_invisible: bool) -> Option<ItemId>;
        wand_or_potion: (wand: ItemId, potion: ItemId) -> ItemId;
        common_offensive_item: (difficulty: u8, safe_from_boulders: bool) -> ItemId;
        offensive_item: (difficulty: u8, safe_from_boulders: bool) -> ItemId;
        offensive_roll: (monster: MonsterId, level: u8) -> Option<ItemId>;
        courtier_is_gnome_lord: (variant: VariantId, room: ThroneRoomId) -> Answer;
    }
    transcript.assert_released("nethack");
}
