//! A headless arena: a boss summons monsters, and the hero cuts them down.
//!
//! `game [LANGUAGE] [FOLDER]` plays a turn for each line of its input. Edit the DLC in FOLDER,
//! or the pack that it uses, and the next turn has the new content.

use std::error::Error;
use std::{env, io};

use base::content::{Locale, MonsterId, sword_damage};
use bevy_app::{App, First, Startup, Update};
use bevy_ecs::prelude::*;
use dlc::{BossId, LIVE, bounty};
use statblock::IdMap;
use statblock_live::Watcher;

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
    let watcher = LIVE.watch(args.next().unwrap_or(own_pack.into()))?;

    let mut app = App::new();
    app.insert_resource(Language(language))
        .init_resource::<Kills>()
        .add_systems(Startup, enter)
        .add_systems(Update, (summon, fight).chain());
    app.insert_non_send(watcher).add_systems(First, reload);
    for line in io::stdin().lines() {
        line?;
        app.update();
    }
    println!("{:?}", app.world().resource::<Kills>().0);
    Ok(())
}

/// The one place where content changes, so every system of a turn sees the same.
fn reload(mut watcher: NonSendMut<Watcher>) {
    match watcher.poll() {
        Some(Ok(changes)) => println!("{changes}"),
        Some(Err(error)) => eprintln!("{error}"),
        None => {}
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
