//! The one order that several lists agree on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;

/// All the names in an order that every list follows, if there is one. Where the lists leave it
/// open, names come as they first appear.
pub fn common_order(lists: &[Vec<String>]) -> Option<Vec<&str>> {
    let names: IndexSet<&str> = lists.iter().flatten().map(String::as_str).collect();
    let (mut successors, mut waiting) = (vec![Vec::new(); names.len()], vec![0; names.len()]);
    for pair in lists.iter().flat_map(|list| list.windows(2)) {
        let next = names.get_index_of(pair[1].as_str())?;
        successors[names.get_index_of(pair[0].as_str())?].push(next);
        waiting[next] += 1;
    }
    let mut ready: BinaryHeap<_> =
        (0..names.len()).filter(|name| waiting[*name] == 0).map(Reverse).collect();
    let mut order = Vec::new();
    while let Some(Reverse(name)) = ready.pop() {
        order.push(names[name]);
        for &next in &successors[name] {
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then_some(Reverse(next)));
        }
    }
    (order.len() == names.len()).then_some(order)
}
