#![cfg(feature = "cli")]

use fastrand::Rng;

use super::projection::Projection;
use super::*;
use crate::labels::table::{Columns, Reading, Table};
use crate::labels::{Placing, SolveOptions, solve};
use crate::search::budget::Budget;

fn chart_of(points: &[(&str, f64, f64, Option<f64>)]) -> Chart {
    let point = |&(name, x, y, priority): &(&str, _, _, _)| Point {
        name: name.into(),
        x,
        y,
        priority,
        ..Point::default()
    };
    Chart {
        provenance: None,
        coordinates: Coordinates::Geographic,
        lowest_first: false,
        style: Style::DEFAULT,
        points: points.iter().map(point).collect(),
    }
}

fn chart_at(places: &[Xy]) -> Chart {
    chart_of(&Vec::from_iter(
        places.iter().map(|&[x, y]| ("A", x, y, None)),
    ))
}

fn placed(layout: &Layout) -> Placing {
    let budget = Budget::of_nodes(3_000_000);
    let solution = solve(
        &layout.instance,
        &SolveOptions::default(),
        1,
        budget,
        &mut |_| {},
    );
    solution.placing
}

#[test]
fn italy_has_all_its_large_towns_named_and_in_larger_type() {
    let table = Table::read(include_str!("../../web/static/maps/italy.csv"), &[]).unwrap();
    let chart = table.import(Reading::of(Columns::OF_TOWNS)).unwrap().chart;
    let layout = Layout::of(&chart);
    assert!(placed(&layout)[..100].iter().all(Option::is_some));
    assert_eq!(
        [0, 10, 50, 299].map(|index| layout.type_size(index)),
        [17.6, 14.9, 12.7, 11.0]
    );
    assert_eq!(layout.detail(&chart), Some(Detail::Fine));
}

#[test]
fn a_capital_is_named_among_villages_however_the_priorities_are_written() {
    let priorities = [
        (Some(2e6), Some(900.0), false),
        (Some(2.0), Some(1.0), false),
        (Some(1.0), Some(2.0), true),
        (Some(1.0), None, false),
        (Some(-1.0), Some(-3.0), false),
    ];
    for (capital, village, lowest_first) in priorities {
        let mut points = vec![
            ("The Capital", 10.0, 45.0, capital),
            ("Far", 0.0, 40.0, village),
            ("Away", 20.0, 50.0, village),
        ];
        for step in 0..30 {
            let (north, east) = f64::from(step).sin_cos();
            points.push(("Vi", 10.0 + east, 45.0 + 0.2 * north, village));
        }
        let layout = Layout::of(&Chart {
            lowest_first,
            ..chart_of(&points)
        });
        assert!(placed(&layout)[0].is_some());
        let features = &layout.instance.features;
        assert!(
            features[0].weight > 1000 * features[1].weight,
            "{capital:?}"
        );
    }
}

#[test]
fn the_projections_give_the_published_values() {
    let is_near = |one: Xy, other: Xy| (0..2).all(|axis| (one[axis] - other[axis]).abs() < 1e-5);
    // Snyder's worked example, for a sphere of radius 3.
    let lambert = Projection::Azimuthal {
        centre: [-100.0, 40.0],
    };
    assert!(is_near(
        lambert.project([100.0, -20.0]).map(|length| 3.0 * length),
        [-4.233_930_3, 4.025_777_5]
    ));
    let equal_earth = Projection::EqualEarth { meridian: 0.0 };
    assert!(is_near(equal_earth.project([180.0, 0.0]), [2.706_63, 0.0]));
    assert!(is_near(equal_earth.project([0.0, 90.0]), [0.0, 1.317_36]));
    assert_eq!(equal_earth.unproject([2.7, 1.3]), None);
}

#[test]
fn points_on_both_sides_of_the_date_line_lie_side_by_side() {
    let x_of = |places: &[Xy]| {
        let layout = Layout::of(&chart_at(places));
        Vec::from_iter((0..places.len()).map(|index| layout.dot(index, true).centre[0].round()))
    };
    assert_eq!(
        x_of(&[[178.0, 0.0], [180.0, 0.0], [-178.0, 0.0]]),
        [61.0, 500.0, 940.0]
    );
    assert_eq!(
        x_of(&[[178.0, 0.0], [-180.0, 0.0], [182.0, 0.0]]),
        [61.0, 500.0, 940.0]
    );
    assert!(x_of(&[[100.0, 0.0], [179.0, 0.0], [-179.0, 0.0], [-80.0, 0.0]]).is_sorted());
}

#[test]
fn any_places_lie_on_the_sheet_and_are_found_again_from_their_cells() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let spread = rng.choice([0.0, 0.01, 3.0, 60.0, 360.0]).unwrap();
        let centre = [360.0 * rng.f64() - 180.0, 180.0 * rng.f64() - 90.0];
        let place = |_| {
            let [x, y] = centre.map(|degrees| degrees + spread * (rng.f64() - 0.5));
            [projection::wrapped(x), y.clamp(-88.0, 88.0)]
        };
        let chart = chart_at(&Vec::from_iter((0..5).map(place)));
        let layout = Layout::of(&chart);
        assert!(layout.instance.is_within_limits());
        for (index, feature) in layout.instance.features.iter().enumerate() {
            // A point at the very edge of the world may be rounded off it.
            let Some(found) = layout.coordinates_at(feature.x.into(), feature.y.into()) else {
                assert!(spread > 50.0);
                continue;
            };
            let [x, y] = layout.framing.pixels_of(found);
            let [dot_x, dot_y] = layout.dot(index, true).centre;
            assert!((x - dot_x).hypot(y - dot_y) < 0.3, "{chart:?}");
        }
    }
}

/// By the even-odd rule, as the land is filled.
fn is_inside(path: &str, [x, y]: Xy) -> bool {
    let corner = |pair: &str| -> Xy {
        let (x, y) = pair.split_once(',').unwrap();
        [x, y].map(|number| number.parse().unwrap())
    };
    let mut crossings = 0;
    for ring in path.split(['M', 'Z']).filter(|ring| !ring.is_empty()) {
        let corners = Vec::from_iter(ring.split(' ').map(corner));
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let crossing_x = from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]);
            crossings += usize::from((from[1] > y) != (to[1] > y) && crossing_x > x);
        }
    }
    crossings % 2 == 1
}

#[test]
fn land_and_sea_are_where_they_belong_at_the_date_line_and_the_poles_too() {
    let cases: [(&[Xy], &[Xy]); 6] = [
        (&[[12.5, 41.9], [9.0, 40.1]], &[[12.0, 40.0]]),
        (
            &[[175.0, 66.0], [-178.0, 67.0], [-160.0, 66.0]],
            &[[180.0, 60.0]],
        ),
        (
            &[[0.0, -89.0], [100.0, -75.0], [-110.0, -80.0]],
            &[[-45.0, -70.0], [180.0, -70.0]],
        ),
        (
            &[[-40.0, 75.0], [100.0, 65.0]],
            &[[0.0, 90.0], [-150.0, 75.0]],
        ),
        (
            &[[135.0, -25.0], [-100.0, 40.0], [100.0, 35.0]],
            &[[-170.0, 0.0]],
        ),
        (
            &[[20.0, 0.0], [-100.0, 40.0], [100.0, 35.0], [0.0, -82.0]],
            &[[-170.0, 0.0], [170.0, 30.0], [-30.0, 30.0]],
        ),
    ];
    for (land, sea) in cases {
        let chart = chart_at(&[land, sea].concat());
        let layout = Layout::of(&chart);
        let outlines = Outlines::read(layout.detail(&chart).unwrap().file());
        let backdrop = Backdrop::of(&chart, &layout, outlines.as_ref());
        for (index, point) in chart.points.iter().enumerate() {
            let is_on_land = is_inside(&backdrop.layers[1].path, layout.dot(index, true).centre);
            assert_eq!(is_on_land, index < land.len(), "{point:?}");
        }
    }
}

#[test]
fn a_name_is_measured_by_its_letters_and_gets_room_in_any_script() {
    let width = |name| font::measure(name).width;
    assert!(width("Lille") < 0.6 * width("Wawam"));
    assert!(width("To") < width("T") + width("o"));
    assert_eq!(width("Forli\u{300}"), width("Forlì"));
    assert_eq!(font::measure("Αθήνα Київ Hà Nội Łódź").ascent, 0.93);
    assert!(width("東京") >= 2.0 && font::measure("東京").ascent > 1.1);
}

#[test]
fn a_plot_has_round_values_on_its_axes() {
    let coordinates = Coordinates::Plane {
        x_title: "GDP".into(),
        y_title: "Share".into(),
    };
    let chart = Chart {
        coordinates,
        ..chart_at(&[[1000.0, 0.1], [9000.0, 0.4]])
    };
    let captions = Backdrop::of(&chart, &Layout::of(&chart), None).captions;
    let texts = Vec::from_iter(captions.iter().map(|caption| &*caption.text)).join(" ");
    let x_values = "1000 2000 3000 4000 5000 6000 7000 8000 9000";
    assert_eq!(
        texts,
        format!("{x_values} 0.10 0.15 0.20 0.25 0.30 0.35 0.40 GDP Share")
    );
}

#[test]
fn no_name_lies_on_the_values_of_an_axis() {
    let coordinates = Coordinates::Plane {
        x_title: "x".into(),
        y_title: "y".into(),
    };
    let at_left_edge = [("Left", 0.0, 1e6, None); 8];
    let points = [
        &at_left_edge[..],
        &[("A", 1.0, 0.0, None), ("B", 1.0, 2e6, None)],
    ]
    .concat();
    let layout = Layout::of(&Chart {
        coordinates,
        ..chart_of(&points)
    });
    let end_of_values = 5.5 + 9.9 * font::measure("1000000").width;
    for (label, _) in layout.instance.labels(&placed(&layout)) {
        let [[left, _], _] = layout.box_of(label);
        assert!(left >= end_of_values, "{left}");
    }
}

#[test]
fn a_name_stays_text_in_every_export() {
    let chart = chart_of(&[("=1+<b>&\"", 190.0, -2.5, Some(-7.0))]);
    let layout = Layout::of(&chart);
    let placing = placed(&layout);
    let picture = svg::picture(&chart, &layout, &Backdrop::default(), &placing);
    assert!(picture.contains(">=1+&lt;b&gt;&amp;\"</text>"));
    let csv = export::labels_as_csv(&chart, &layout, &placing);
    assert!(
        csv.lines()
            .nth(1)
            .unwrap()
            .starts_with("\"'=1+<b>&\"\"\",190,-2.5,-7,2560,top-right,11.0,"),
        "{csv}"
    );
    let json: serde_json::Value = export::labels_as_geojson(&chart, &layout, &placing)
        .parse()
        .unwrap();
    assert_eq!(json["features"][0]["properties"]["name"], "=1+<b>&\"");
    assert_eq!(json["features"][0]["geometry"]["coordinates"][0], -170.0);
}

#[test]
fn a_logarithmic_axis_has_round_values_and_zero_lies_at_its_edge() {
    let captions_for = |low: f64, high: f64| {
        let mut chart = chart_of(&[
            ("A", 0.0, low, None),
            ("B", 0.0, high, None),
            ("C", 0.0, 0.0, None),
        ]);
        chart.coordinates = Coordinates::Plane {
            x_title: "x".into(),
            y_title: "y".into(),
        };
        chart.style.scales[1] = Scale::Log;
        let layout = Layout::of(&chart);
        let features = &layout.instance.features;
        assert!(layout.instance.is_within_limits() && features[2].y < features[0].y);
        let captions = Backdrop::of(&chart, &layout, None).captions.into_iter();
        let values =
            captions.filter(|caption| caption.alignment == crate::labels::Alignment::After);
        Vec::from_iter(values.map(|caption| caption.text)).join(" ")
    };
    assert_eq!(captions_for(0.01, 1000.0), "0.01 0.1 1 10 100 1000 y");
    assert_eq!(captions_for(1e-40, 1.0), "1e-40 1e-30 1e-20 1e-10 1 y");
    assert_eq!(captions_for(1.0, 20.0), "1 2 5 10 20 y");
}
