//! The items generated for `omega`.

use statblock::Chance;
use statblock_bestiary::omega::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    ItemId: AcidWhip Dagger Defender GiantClub Lightsabre MaceOfDisruption ScrollOfSummoning
        ScytheOfDeath StaffOfMissiles StaffOfSleep Victrix;
    MonsterId: Angel Archangel Bandersnatch Bear ComaBeast Fnord Goblin HighAngel Hornet Jotun
        LavaWorm Manticore MendicantPriest Phantom Sandman Trout Wolf;
    Place: Village City Hovel Arena House Countryside CountrysideEncounter Mansion AstralPlane
        SorcerorsCircle MagicIsle Temple DragonsLair StarPeak Abyss Caves Sewers Castle Volcano
        Elsewhere;
    Drain: Body Levels;
    Height: High Center Low;
    Mishap: HurtsItself DropsGoods Slowed;
    Passage: Enters OpensDoor SmashesDoor;
    Terrain: Floor OffMap Void Wall Portcullis Statue Water ClosedDoor OpenDoor Lava Fire
        RevealedTrap Hedge Abyss Stairs Altar Other;
    Actor: Player Creatures;
    ItemClass: Armor Artifact Boots Cloak Food MissileWeapon Money Potion Remains Ring Scroll Shield
        Stick Thing Weapon;
    ItemEffect: None Accuracy Acquire AirOrb Alertness Apportation Augment Azoth Bless Breathing
        Chaos Clairvoyance CosmicFlux CrystalBall CureDisease CurePoison Death Defender Deflection
        Demonblade Desecration DetectMonsters DetectObjects Disintegrate Dispel Displacement Disrupt
        Disruption EarthOrb Enchant EnchantmentStaff Feast FireBall FireBolt FireOrb Frighten Haste
        Heal Heroism Hide Hint HolyGrenade HolySymbol HotPepper Identify Inoculate Invisibility
        Juggernaut Jumping Kolwynia LastingAccuracy LastingAgility LastingBreathing LastingBurden
        LastingDeflection LastingDisplacement LastingDrainImmunity LastingEnergyResistance
        LastingFearResistance LastingFireResistance LastingGazeImmunity LastingHaste LastingHeroism
        LastingInvisibility LastingLevitation LastingLight LastingPoisonResistance LastingProtection
        LastingRegeneration LastingSelfKnowledge LastingStrength LastingTrueSight Law LearnSpell
        Levitation Life Light LightningBall LightningBolt Lightsabre LongStride ManaBoost MasteryOrb
        Missile NothingHappens Nourish OpenPortcullises PickLock PlainArmor PlainShield PlainWeapon
        PlaneTravel PoisonedMeal Polymorph PutToSleep Recharge Regeneration Remains ResistFear
        Restore Sceptre SelfKnowledge SetTrap SnowBall SpentOrb StarGem Stimulant Summon Teleport
        TeleportHelm TreasureGuide TrueSight Unlock Victrix Warp WaterOrb Wish;
    ItemUniqueness: Common UniqueRandom UniquePlaced;
    ItemVariant: Abyss Acid Athena Dart Destiny Disintegration Druid Fire Hecate ManaDrain Odin Set
        SleepGas Snare Teleport;
    OnHit: AcidWhip Arrow Bolt DeathScythe Defender Demonblade Desecration Disruption Entangle
        Firestar Lightsabre Victrix Vorpal;
    WeaponType: Cutting Missile Striking Thrusting;
    Colour: Black Blue BrightWhite Brown Cyan Green Grey LightBlue LightGreen LightRed Purple Red
        White Yellow;
    Harm: Acid Cold Electricity Fear Fire Gaze Infection Magic NegativeEnergy Physical Poison Sleep
        Theft Unstoppable;
    Melee: None CarryOff Cold DeathTouch Disease Electricity Fire Grapple LifeDrain MasterBlow
        MendicantTouch Physical PhysicalAndFire Poison Sleep;
    Movement: None Animal Chase ChaseThroughDoors Flee Flutter Follow Leashed Random Spirit;
    Ranged: None BlindingGaze FireBall FireBolt LightningBall MasterStrike MeleeCold MeleeLifeDrain
        MeleePhysical MeleePoison MeleeSleep Missile Scream SnowBall Spellcasting;
    Special: None Aggravate BogTerror CallGuards ChangeShape CryForHelp Darkness DeathPowers
        DemonLover DemonPowers Disguise DragonLordPowers DrainMana EarthLordPowers EatMagic Escape
        Explode HeavenlyHost JudgeAlignment LawbringerPowers ManaBurst MasterPowers MeltFloor
        MendicantFavour MirrorImages Moan MoveFlee MoveFlutter MoveTeleport Multiply PoisonCloud
        RaiseDead Seduce ShakeGround Spellcasting SprayAcid Steal Summon Surprise Whirlwind
        WyrmPowers;
    Step: AttackHigh AttackCenter AttackLow AttackRandom AttackAimed LungeHigh LungeCenter LungeLow
        LungeRandom LungeAimed BlockHigh BlockCenter BlockLow BlockRandom BlockAimed RiposteHigh
        RiposteCenter RiposteLow RiposteRandom RiposteAimed RiposteNowhere;
    Trait: Awake Edible Flying Greedy Hostile Hungry Intangible Invisible Mobile Needy Poisonous
        Swimming Wandering WaterBound;
    Uniqueness: Common Unique;
    Deity: Odin Athena Set Hecate Balance Destiny;
}

structs! {
    Product { item: ItemId, plus: i16, blessing: i8, charges: u8 }
    Offset { x: i8, y: i8 }
    Vitals { level: i32, hp: i32, max_hp: i32, strength: i32, constitution: i32 }
    Item { index: u8, name: &'static str, class: ItemClass, weight: u16, value: u16, level: u8,
        plus: i16, damage: u16, hit: i16, absorption: u8, defense: i8, nutrition: i8, fuel: u8,
        blessing: i8, fragility: u8, uniqueness: ItemUniqueness, weapon_type: Option<WeaponType>,
        on_hit: Option<OnHit>, effect: ItemEffect, variant: Option<ItemVariant> }
    Monster { index: u8, name: &'static str, glyph: char, colour: Colour, background: Colour,
        tier: u8, level: u8, hp: u16, hit: u16, defense: i16, damage: u16, sense: u8, wakeup: u8,
        sleep_chance: u8, treasure: u8, action_interval: u8, experience: u16,
        uniqueness: Uniqueness, attack_sequence: &'static [Step], movement: Movement, melee: Melee,
        ranged: Ranged, special: Special, traits: TraitSet, immunities: HarmSet,
        remains_name: Option<&'static str>, remains_weight: u32, remains_value: i16,
        alchemy_product: Option<ItemId>, starting_item: Option<ItemId> }
}

variants! {
    WeaponBlow { Kills, Burns(u16), Deals(Harm) }
    Meal { Intelligence(u8), Nothing, Unspecified }
}

signatures! {
    ItemId::get => fn(ItemId) -> &'static Item;
    MonsterId::get => fn(MonsterId) -> &'static Monster;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    constants! { transcript;
        ENCHANTED_SLEEP_WAKEUP: u8;
        RANDOM_STEP_TRIES: u8;
        MOVE_AFTER_RANGED_CHANCE: Chance;
        ALCHEMIST_OPENS: u8;
        HOST_SIZE: u8;
        SUMMON_SQUARES: &[Offset];
        LAST_TICK: u8;
        TICK_ORDER: &[Actor];
        DEFAULT_VITALS: Vitals;
    }
    const_functions! { transcript;
        difficulty: (place: Place, depth: u8) -> u8;
        is_in_ordinary_pool: (monster: MonsterId, difficulty: u8) -> bool;
        blow_of: (weapon: Option<ItemId>, identified: bool, target: MonsterId) -> WeaponBlow;
        dispel_works: (blessing: i8, level: u8) -> bool;
        frightened_interval: (interval: u8) -> u8;
        spurns_gift: (monster: MonsterId, is_food: bool) -> bool;
        drained_hit_points: (strength: u8, level: i32, max_hp: i32) -> i32;
        has_simple_attack: (monster: MonsterId) -> bool;
        is_fatal: (drain: Drain, level: i32, hp: i32, strength: i32, constitution: i32) -> bool;
        is_guard: (step: Step) -> bool;
        melee_defense: (defense: i16, guards_there: u8, has_guards: bool) -> i32;
        slowed_interval: (interval: u8) -> u8;
        blocks_line: (terrain: Terrain, secret: bool, occupied: bool) -> bool;
        enters_if: (allowed: bool) -> Option<Passage>;
        feels_terrain: (monster: MonsterId, intangible: bool) -> bool;
        spirit_retreats: (monster: MonsterId, hp: u16) -> bool;
        engagement_alignment: (aggressor: Actor) -> i8;
        hp_after_resting: (monster: MonsterId, hp: u16, minute: u32) -> u16;
        alchemist_fee: (monster: MonsterId) -> u32;
        alchemist_is_in: (hour: u8) -> bool;
        alchemist_offer: (monster: MonsterId) -> u32;
        meal_of: (monster: MonsterId) -> Meal;
        product_of: (monster: MonsterId) -> Option<Product>;
        angel_takes_offence: (serves: Deity, patron: Option<Deity>) -> bool;
        host_creature: (level: u8) -> MonsterId;
        takes_summons: (terrain: Terrain) -> bool;
        first_due_tick: (tick: u8) -> u8;
        next_due_tick: (due: u8, interval: u8) -> u8;
    }
    random_functions! { transcript;
        roll_below: (n: u16) -> u16;
        any_creature: () -> Option<MonsterId>;
        countryside_wildcard: () -> Option<MonsterId>;
        ordinary_creature: (difficulty: u8) -> Option<MonsterId>;
        random_deity: () -> Deity;
        random_item_count: (monster: MonsterId) -> u16;
        starting_deity: (monster: MonsterId, temple: Option<Deity>) -> Option<Deity>;
        starts_awake: (monster: MonsterId) -> bool;
        fumble: () -> Option<Mishap>;
        hits: (hit: i32, defense: i32) -> bool;
        mishap_after_miss: () -> Option<Mishap>;
        random_drain: () -> Drain;
        random_height: () -> Height;
        step_height: (step: Step, aimed: Height) -> Option<Height>;
        touch_damage: (monster: MonsterId, absorption: i16, displaced: bool, immune: bool) -> i32;
        breaks_door: (monster: MonsterId) -> bool;
        random_offset: () -> Offset;
        way_onto: (monster: MonsterId, terrain: Terrain, secret: bool, intangible: bool,
            fire_immune: bool, confused: bool) -> Option<Passage>;
        passes_special_check: (level: u8, distance: u32) -> bool;
        tries_ranged: (monster: MonsterId, distance: u32) -> bool;
        leaves_remains: (uniqueness: Uniqueness) -> bool;
        fnord_summons: (distance: u32) -> u8;
    }
    transcript.assert_released("omega");
}
