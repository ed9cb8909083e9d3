//! Drawing the fight.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Color;
use ratatui::widgets::{Block, Gauge, Paragraph};

use crate::cave::MonsterId;
use crate::fight::Fight;

pub fn draw(frame: &mut Frame<'_>, fight: &Fight, news: &str) {
    let [foe, roster, log, content] =
        Layout::vertical([Length(3), Length(3), Length(8), Fill(1)]).areas(frame.area());
    let panel = |title: &str| Block::bordered().title(format!(" {title} "));

    if let Some(monster) = fight.foe.map(MonsterId::get) {
        let left = (i32::from(monster.hit_points).saturating_sub(fight.wounds))
            .clamp(1, monster.hit_points.into());
        let gauge = Gauge::default()
            .block(panel(&format!("{} {}", monster.glyph, monster.name)))
            .gauge_style(Color::Red)
            .ratio(f64::from(left) / f64::from(monster.hit_points))
            .label(format!("{left} of {} hit points", monster.hit_points));
        frame.render_widget(gauge, foe);
    }

    let dwellers = MonsterId::all().iter().map(|id| id.get()).filter(|monster| monster.in_cave > 0);
    let dwellers: Vec<&str> = dwellers.map(|monster| monster.name).collect();
    frame.render_widget(Paragraph::new(dwellers.join(", ")).block(panel("In this cave")), roster);

    let title = format!("Health {} · space attacks, r runs, q quits", fight.health);
    let lines = fight.log[fight.log.len().saturating_sub(6)..].join("\n");
    frame.render_widget(Paragraph::new(lines).block(panel(&title)), log);
    frame.render_widget(Paragraph::new(news).block(panel("Content")), content);
}
