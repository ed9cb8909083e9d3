include!("grimoire/mod.rs");

#[derive(Debug, PartialEq)]
pub enum EquipmentSlot {
    Head,
    Hands,
}

const SPARK: &Spell = SpellId::Spark.get();
const SLOWING: Percent = slowing(SpellId::Spark, 3);

fn main() {
    let Effect::Delayed(&Effect::Bolt { range: 6, damage, pierces: false }) = SPARK.effect else {
        panic!("{:?}", SPARK.effect);
    };
    assert_eq!(damage.to_string(), "2d4");
    let (tint, offset): (Colour, [f32; 3]) = (SPARK.tint, SPARK.offset);
    assert_eq!((tint, offset, SPARK.label), ("#ffcc00", [0.0, 1.5, 0.0], "#ffcc00 x2"));
    assert_eq!(SPARK.cost, [(ItemId::Bone, 7), (ItemId::Amber, 2)]);
    assert_eq!(SPARK.upgrades.get(10), Some(Effect::Drop(ItemId::Amber, 1)));
    assert_eq!(Vec::from_iter(SpellId::Storm.get().upgrades.keys()), [3, 5, 10]);
    assert_eq!(ItemId::Amber.get().parts, [ItemId::Bone, ItemId::Chalk]);
    assert_eq!(SPARK.slot.map(EquipmentSlot::from), Some(EquipmentSlot::Hands));
    assert_eq!(Slot::from(EquipmentSlot::Head), Slot::Head);

    let Effect::All(&[Effect::Identify, piercing]) = SpellId::Storm.get().effect else { panic!() };
    let effects = [SPARK.effect, piercing, make_bolt(9), Effect::Drop(ItemId::Amber, 70_000)];
    assert_eq!(effects.map(reach), [6, 4, 9, 70_000]);
    assert_eq!(reach(Effect::Drop(ItemId::Bone, 1)), 0);
    assert_eq!((SLOWING, slowing(SpellId::Spark, 10), slowing(SpellId::Spark, 4)), (20, 0, 0));
    assert_eq!(ceiling(SpellId::Spark), Some(9));
    assert_eq!(sharpened(3), Weapon { hit: 3, ..CLUB });
    assert_eq!(armoury()[..], [sharpened(1), sharpened(2)]);
    assert_eq!(cheapest_first(SpellId::Spark)[..], [ItemId::Amber, ItemId::Bone]);
    assert_eq!(next_steps(SpellId::Spark)[..], [ItemId::Chalk, ItemId::Bone]);
    assert_eq!((receipt(200), height(SpellId::Spark)), ((ItemId::Amber, 400), 1.5));

    assert_eq!(face(&mut statblock::from_fn(|sides| sides - 1)), 5);
    let found = [0, 2, 3, 4, 5].map(|draw| {
        find(&mut statblock::from_fn(|total| {
            assert_eq!(total, 6);
            draw
        }))
    });
    assert_eq!(found, [ItemId::Amber, ItemId::Amber, ItemId::Bone, ItemId::Bone, ItemId::Chalk]);

    let json = serde_json::to_string(&(SPARK.effect, SPARK.upgrades, SPARK.offset)).unwrap();
    assert_eq!(
        json,
        r#"[{"delayed":{"bolt":{"range":6,"damage":"2d4","pierces":false}}},{"3":{"slow":20},"10":{"drop":["amber",1]}},[0.0,1.5,0.0]]"#
    );
}
