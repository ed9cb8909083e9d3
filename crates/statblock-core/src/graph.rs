//! Circles in a graph whose nodes are numbers. `edges[n]` lists the nodes that `n` leads to.

use std::collections::{HashMap, VecDeque};

/// The groups of nodes that all reach one another, each after the groups that it reaches. A node
/// that is on no circle is a group of its own.
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = usize::MAX;
    const DONE: usize = usize::MAX - 1;
    // Tarjan's algorithm, with the path on the heap so that no graph is too deep.
    let (mut lowest, mut open, mut groups) = (vec![UNSEEN; edges.len()], Vec::new(), Vec::new());
    for start in 0..edges.len() {
        // Each node on the path, its position in `open`, and how many of its edges have been taken.
        let mut path = Vec::from_iter((lowest[start] == UNSEEN).then_some((start, open.len(), 0)));
        while let Some((node, position, taken)) = path.pop() {
            if lowest[node] == UNSEEN {
                lowest[node] = position;
                open.push(node);
            }
            match edges[node].get(taken) {
                Some(&next) if lowest[next] == UNSEEN => {
                    path.extend([(node, position, taken), (next, open.len(), 0)])
                }
                Some(&next) => {
                    lowest[node] = lowest[node].min(lowest[next]);
                    path.push((node, position, taken + 1));
                }
                None if lowest[node] == position => {
                    let group = open.split_off(position);
                    group.iter().for_each(|member| lowest[*member] = DONE);
                    groups.push(group);
                }
                None => {}
            }
        }
    }
    groups
}

/// Whether one of the [`components`] is a circle.
pub fn is_circle(edges: &[Vec<usize>], group: &[usize]) -> bool {
    group.len() > 1 || edges[group[0]].contains(&group[0])
}

/// The [`components`] that are circles.
pub fn circles(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    components(edges).into_iter().filter(|group| is_circle(edges, group)).collect()
}

/// The nodes of one short circle through the least node of a `group` that [`is_circle`], in order.
pub fn circle_in(edges: &[Vec<usize>], group: &[usize]) -> Vec<usize> {
    let start = group.iter().copied().min().unwrap_or_default();
    let mut came_from: HashMap<usize, Option<usize>> =
        group.iter().map(|&node| (node, None)).collect();
    let mut pending = VecDeque::from([start]);
    while let Some(node) = pending.pop_front() {
        for next in &edges[node] {
            if let Some(unseen @ None) = came_from.get_mut(next) {
                *unseen = Some(node);
                pending.push_back(*next);
            }
        }
    }
    let before = |node: &usize| came_from[node].filter(|&before| before != start);
    let mut circle: Vec<usize> =
        std::iter::successors(before(&start), before).chain([start]).collect();
    circle.reverse();
    circle
}
