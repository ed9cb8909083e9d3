//! The forms that `odds.js` answers: a rule's dials, and the box for any expression.

use maud::{Markup, html};
use statblock_core::model::Type;
use statblock_inspect::is_listable;

use crate::Medium;
use crate::dials::{Dial, Dials, Role, Setting};
use crate::file::File;
use crate::frame::Page;
use crate::prose;
use crate::wiki::{Wiki, words};

/// The longest label of an option, in characters.
const OPTION_LENGTH: usize = 120;

/// A control for each dial, set to `settings`. A struct's fields stand together.
pub fn controls(wiki: &Wiki, dials: &Dials, settings: &[Setting]) -> Markup {
    let rule = &wiki.pack[dials.rule];
    let pairs: Vec<(usize, (&Dial, &Setting))> =
        dials.all.iter().zip(settings).enumerate().collect();
    html! {
        form #dials .dials.needs-js aria-label="Inputs" autocomplete="off" {
            @for group in pairs.chunk_by(|a, b| a.1.0.param == b.1.0.param) {
                @let first = group[0].1.0;
                @let controls = html! { @for (at, (dial, setting)) in group { (control(wiki, dials, *at, dial, setting)) } };
                @if first.field.is_none() { (controls) } @else {
                    fieldset.dials {
                        legend.capital {
                            (words(&rule.locals[first.param].key))
                            @if rule.params[first.param].about.doc.is_some() {
                                " " small { (prose::summary(&rule.params[first.param].about)) }
                            }
                        }
                        (controls)
                    }
                }
            }
        }
    }
}

fn control(wiki: &Wiki, dials: &Dials, at: usize, dial: &Dial, chosen: &Setting) -> Markup {
    let pack = wiki.pack;
    let usual = wiki.usual_phrase(&pack[dials.rule], dial.param);
    let label = |setting: &Setting| match (setting, &usual) {
        (Some(value), _) => prose::shortened(wiki.phrase(value, dial.ty).text(), OPTION_LENGTH),
        (None, Some(usual)) if dial.field.is_none() => {
            prose::shortened(format!("usual: {}", usual.text()), OPTION_LENGTH)
        }
        (None, _) => "usual".to_owned(),
    };
    let mut order: Vec<(usize, &Setting)> = dial.settings.iter().enumerate().collect();
    order.sort_by_key(|(_, setting)| *setting);
    let (id, doc) = (format!("dial-{at}"), prose::lines(dial.about).join(" "));
    let described_by = (!doc.is_empty()).then(|| format!("{id}-doc"));
    let numeric = dial.is_numeric().then_some("");
    html! {
        div {
            label.capital for=(id) { (dial.label) }
            @if wiki.medium == Medium::Files || is_listable(pack, dial.ty) {
                select id=(id) name=(dial.key) aria-describedby=[&described_by] data-numeric=[numeric] data-usual[dial.role == Role::Usual]
                    data-subject[dial.role == Role::Subject] {
                    @for (position, setting) in order {
                        option value=(dial.text(pack, setting)) data-at=(position) selected[setting == chosen] {
                            (label(setting))
                        }
                    }
                }
            } @else {
                input id=(id) name=(dial.key) value=(dial.text(pack, chosen)) spellcheck="false"
                    aria-describedby=[&described_by] data-numeric=[numeric] data-usual[dial.role == Role::Usual]
                    placeholder=(match dial.role {
                        Role::Usual => label(&dial.settings[0]),
                        _ => pack.type_text(dial.ty),
                    });
            }
            @if let Some(id) = &described_by { small id=(id) { (doc.replace('`', "")) } }
        }
    }
}

/// The served page on which any expression can be asked.
pub fn ask_page(wiki: &Wiki) -> File {
    let page = Page::new(wiki, wiki.ask_page());
    let rule = wiki
        .rules()
        .find(|(_, rule)| rule.random && rule.params.is_empty() && rule.returns != Type::Bool);
    let content = html! {
        (page.trail(None, html! {}))
        h1 { "Ask" }
        p.prose {
            "The odds of any expression, as " code { "statblock odds" } " takes them, such as "
            code { "3d6 >= 15" }
            @if let Some((_, rule)) = rule { " or " code { (rule.key) "()" } }
            ". A call may leave out the last arguments if they have usual values."
        }
        form #dials .dials.wide autocomplete="off" {
            div {
                label for="expression" { "Expression" }
                input #expression name="expression" value="3d6" spellcheck="false";
            }
        }
        p #shown-call .soft hidden {}
        #chart .chart aria-live="polite" {}
    };
    page.finish("Ask", content)
}
