//! Markdown.

use snapbox::{IntoData, assert_data_eq, str};
use statblock_inspect::text::Length;

use crate::{LOOT, VERMIN, Versions};

#[test]
fn markdown_has_the_same_sections() {
    let versions = Versions::of_sample(&[
        (VERMIN, r#"name = "bat""#, r#"name = "cave bat""#),
        (VERMIN, r#"hp = "1d4""#, r#"hp = "1d6""#),
        (LOOT, r#"{ on = 4, then = "torch" }"#, r#"{ on = 4, then = "sling" }"#),
    ]);
    assert_data_eq!(
        versions.markdown(Length::Brief),
        str![[r####"
### `crypt`: 4 values changed, 1 other change, 1 rule with other odds; 1 break

**Breaks**

- a lookup by the old unique value no longer finds this entry:
  - `monster.bat.name`: `'bat'` → `'cave bat'`

**Rules and checks**

- `rule.supply`
  - \- row 5: `{ on = 4, then = "torch" }`
  - \+ row 5: `{ on = 4, then = "sling" }`

**Values**

- through the template `monster.vermin` (`new/monsters/vermin.toml:4`)
  - `hp`: `1d4` → `1d6`
    - in 3 entries: `bat`, `rat`, `rat_king`

**Odds that moved**

- `supply(bat | rat, true)`: `sling` 0 → 21/64, `torch` 21/64 → 0
- `supply(bat | rat, false)`: `sling` 0 → 1/4, `torch` 1/4 → 0
- `supply(ghoul | rat_king, true)`: `sling` 0 → 13/54, `torch` 13/54 → 0
- `supply(ghoul | rat_king, false)`: `sling` 0 → 1/6, `torch` 1/6 → 0
- `supply(ash_ghoul, true)`: `sling` 0 → 21/128, `torch` 21/128 → 0
- `supply(ash_ghoul, false)`: `sling` 0 → 1/8, `torch` 1/8 → 0

"####]]
        .raw()
    );
}

#[test]
fn text_from_a_pack_stays_text() {
    let pack =
        "[table.sign.fields]\ntext = 'str'\nwords = 'map<str, u8>'\n[sign.door]\ntext = 'old'";
    let text = r#""`` @all <b>*x*</b>\n# [a](b)\u001b[2J\u202e`"
words = { "`a.b`\n" = 1 }"#;
    let versions = Versions::replacing(pack, &[("'old'", text)]);
    assert_data_eq!(
        versions.markdown(Length::Brief),
        str![[r####"
### `game`: 2 values changed; no breaks

**Values**

- `sign.door`
  - `text`: `'old'` → ```'`` @all <b>*x*</b>\n# [a](b)\u{1b}[2J\u{202e}`'```
  - ``words."`a.b`\n"``: added `1`

"####]]
        .raw()
    );
    assert_data_eq!(
        versions.section("Values"),
        str![[r#"
sign.door
  text: 'old' → '`` @all <b>*x*</b>\n# [a](b)\u{1b}[2J\u{202e}`'
  words."`a.b`\n": added 1

"#]]
        .raw()
    );
}

#[test]
fn markdown_fits_a_comment_unless_all_is_asked_for() {
    let pack = |bonus: usize| {
        let entries: String =
            (0..2500).map(|n| format!("sign_{n} = {{ size = {} }}\n", n + bonus)).collect();
        format!("[table.sign.fields]\nsize = 'u16'\n[sign]\n{entries}")
    };
    let versions = Versions::of(&pack(0), &pack(1));
    let brief = versions.markdown(Length::Brief);
    assert!(brief.len() < 65_536, "{} bytes", brief.len());
    assert!(brief.ends_with("more lines, which `--all` prints\n\n</details>\n"));
    assert_eq!(versions.markdown(Length::Full).matches('→').count(), 2500);
}
