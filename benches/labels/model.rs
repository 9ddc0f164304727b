//! The same problem as an integer programme, built with none of the solver's code. It has a
//! constraint for each set of places that exclude one another.

use std::collections::BTreeSet;

use filotto::labels::{Area, Instance};

struct Place {
    feature: usize,
    label: Area,
}

/// The result has no cells if the two do not meet.
fn intersection(one: Area, other: Area) -> Area {
    Area {
        left: one.left.max(other.left),
        bottom: one.bottom.max(other.bottom),
        right: one.right.min(other.right),
        top: one.top.min(other.top),
    }
}

fn legal_places(instance: &Instance) -> Vec<Place> {
    let mut places = Vec::new();
    for (index, feature) in instance.features.iter().enumerate() {
        let others = instance.features.iter();
        let as_heavy = others.filter(|other| other.weight >= feature.weight);
        for &position in instance.convention.positions() {
            let label = feature.label_at(position);
            let covers_one = as_heavy.clone().any(|other| other.dot().meets(label));
            if instance.room.contains(label) && !covers_one {
                places.push(Place {
                    feature: index,
                    label,
                });
            }
        }
    }
    places
}

/// The largest sets of places whose labels share a cell of `label`, by their indices.
fn cliques_at(label: Area, places: &[Place]) -> Vec<Vec<usize>> {
    let near = Vec::from_iter((0..places.len()).filter(|&other| label.meets(places[other].label)));
    let mut cliques = Vec::new();
    for &neighbour in &near {
        let overlap = intersection(label, places[neighbour].label);
        let corner = Area::new(overlap.left, overlap.bottom, 1, 1);
        let (members, others): (Vec<usize>, Vec<usize>) = near
            .iter()
            .partition(|&&other| places[other].label.meets(corner));
        let labels = members.iter().map(|&member| places[member].label);
        let shared = labels.fold(label, intersection);
        let can_grow = others
            .iter()
            .any(|&other| shared.meets(places[other].label));
        if !can_grow {
            cliques.push(members);
        }
    }
    cliques
}

/// A feature has one label at most, and none if another covers its dot. So its places make a clique
/// with any labels that share a cell and cover the dot.
fn cliques_of_feature(instance: &Instance, feature: usize, places: &[Place]) -> Vec<Vec<usize>> {
    let dot = instance.features[feature].dot();
    let own = Vec::from_iter((0..places.len()).filter(|&place| places[place].feature == feature));
    if own.is_empty() {
        return Vec::new();
    }
    let covering =
        Vec::from_iter((0..places.len()).filter(|&place| places[place].label.meets(dot)));
    let mut cliques = vec![own.clone()];
    for &place in &covering {
        let overlap = intersection(dot, places[place].label);
        let corner = Area::new(overlap.left, overlap.bottom, 1, 1);
        let at_corner = covering
            .iter()
            .filter(|&&other| places[other].label.meets(corner));
        cliques.push(own.iter().chain(at_corner).copied().collect());
    }
    cliques
}

/// In the LP format.
pub fn of(instance: &Instance) -> String {
    let places = legal_places(instance);
    let mut cliques = BTreeSet::new();
    for feature in 0..instance.features.len() {
        cliques.extend(cliques_of_feature(instance, feature, &places));
    }
    for place in &places {
        cliques.extend(cliques_at(place.label, &places));
    }

    let mut model = String::from("maximize\n");
    for (index, place) in places.iter().enumerate() {
        model += &format!(" + {} x{index}\n", instance.features[place.feature].weight);
    }
    model += "subject to\n";
    for clique in cliques.iter().filter(|clique| clique.len() > 1) {
        model.extend(clique.iter().map(|place| format!(" + x{place}\n")));
        model += " <= 1\n";
    }
    model += "binary\n";
    model.extend((0..places.len()).map(|place| format!(" x{place}\n")));
    model + "end\n"
}
