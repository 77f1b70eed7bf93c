//! Components and cliques, of graphs whose vertices are numbers.

/// The connected components of so many `vertices`, where each of `groups` joins its members. They
/// and their vertices are in rising order.
pub(crate) fn components(
    vertices: usize,
    groups: impl Iterator<Item = impl IntoIterator<Item = usize>>,
) -> Vec<Vec<usize>> {
    let mut parents = Vec::from_iter(0..vertices);
    let root = |parents: &mut [usize], mut vertex: usize| {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    };
    for group in groups {
        group.into_iter().reduce(|one, other| {
            let [one, other] = [one, other].map(|vertex| root(&mut parents, vertex));
            parents[one.max(other)] = one.min(other);
            one
        });
    }
    let mut components = vec![Vec::new(); vertices];
    (0..vertices).for_each(|vertex| components[root(&mut parents, vertex)].push(vertex));
    components.retain(|component| !component.is_empty());
    components
}

/// Grows `clique` greedily, each time by the vertex that `pick` takes from those `joining` all of it.
pub(crate) fn grow_clique(
    mut clique: Vec<usize>,
    mut joining: Vec<usize>,
    are_joined: impl Fn(usize, usize) -> bool,
    pick: impl Fn(&[usize]) -> Option<usize>,
) -> Vec<usize> {
    while let Some(next) = pick(&joining) {
        clique.push(next);
        joining.retain(|&other| other != next && are_joined(next, other));
    }
    clique
}
