//! A headless arena: a boss summons monsters, and the hero cuts them down.
//!
//! `game [LANGUAGE] [FOLDER] [MOD…]` plays a turn for each line of its input. Edit the DLC in FOLDER,
//! the pack that it uses or a mod, and the next turn has the new content.

mod glyph;

use std::error::Error;
use std::{env, io};

use base::content::{Locale, MonsterId, sword_damage};
use bevy_app::{App, Startup, TaskPoolPlugin, Update};
use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use dlc::{BossId, LIVE, bounty};
use glyph::{Glyph, GlyphLoader};
use statblock::IdMap;
use statblock_bevy::{ContentChanged, ContentRefused, Handles, HandlesPlugin, LivePlugin};

#[derive(Component)]
struct Health(u16);

#[derive(Resource)]
struct Language(Locale);

#[derive(Resource, Default)]
struct Kills(IdMap<MonsterId, u32>);

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let tag = args.next().unwrap_or("en".into());
    let language = Locale::from_tag(&tag).ok_or(format!("the game doesn't speak `{tag}`"))?;
    let own_pack = concat!(env!("CARGO_MANIFEST_DIR"), "/../dlc/data/dlc");
    let live = LivePlugin::new(&LIVE).watch(args.next().unwrap_or(own_pack.into())).with_mods(args);
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../base/assets").into();

    let mut app = App::new();
    app.add_plugins((
        live,
        TaskPoolPlugin::default(),
        AssetPlugin { file_path, ..AssetPlugin::default() },
    ))
    .init_asset::<Glyph>()
    .register_asset_loader(GlyphLoader)
    .add_plugins(HandlesPlugin::<MonsterId, Glyph>::new("glyphs", |id| Some(id.get().glyph)))
    .insert_resource(Language(language))
    .init_resource::<Kills>()
    .add_systems(Startup, enter)
    .add_systems(Update, (report, summon, fight, draw).chain());
    for line in io::stdin().lines() {
        line?;
        app.update();
    }
    println!("{:?}", app.world().resource::<Kills>().0);
    Ok(())
}

fn report(mut changed: MessageReader<ContentChanged>, mut refused: MessageReader<ContentRefused>) {
    changed.read().for_each(|ContentChanged(changes)| println!("{changes}"));
    refused.read().for_each(|ContentRefused(error)| println!("{error}"));
}

/// Shows every kind of monster, whenever Bevy has loaded another glyph or the content has changed.
fn draw(
    handles: Res<Handles<MonsterId, Glyph>>,
    glyphs: Res<Assets<Glyph>>,
    mut shown: Local<String>,
) {
    let drawn = handles.iter().map(|(id, handle)| Some(format!(" {id} {}", glyphs.get(handle)?.0)));
    if let Some(line) = drawn.collect::<Option<String>>().filter(|line| *line != *shown) {
        println!("glyphs:{line}");
        *shown = line;
    }
}

fn enter(mut commands: Commands) {
    commands.spawn(BossId::RatKing);
}

fn summon(
    mut commands: Commands,
    bosses: Query<&BossId>,
    monsters: Query<&MonsterId>,
    language: Res<Language>,
) {
    for boss in bosses.iter().map(|id| id.get()).filter(|_| monsters.is_empty()) {
        let monster = boss.summons.get();
        let (boss_name, name) = (boss.name.get(language.0), monster.name.get(language.0));
        let (health, gold) = (monster.health, bounty(boss.summons));
        println!("{boss_name} -> {name}, {health} HP, {gold} gold, {:?}", monster.tint);
        commands.spawn((boss.summons, Health(health)));
    }
}

fn fight(
    mut commands: Commands,
    mut monsters: Query<(Entity, &MonsterId, &mut Health)>,
    mut kills: ResMut<Kills>,
) {
    for (entity, &id, mut health) in &mut monsters {
        health.0 = health.0.saturating_sub(sword_damage());
        if health.0 == 0 {
            kills.0[id] += 1;
            commands.entity(entity).despawn();
        }
    }
}
