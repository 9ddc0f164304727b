//! Tables as statistics offices, GIS programs and R write them.

use super::tests::{import, reading_of};
use super::*;
use crate::labels::chart::{Chart, INFINITE, Layout, Scale};

fn chart(text: &str) -> Chart {
    import(text).unwrap().chart
}

#[test]
fn a_place_is_found_however_it_is_written() {
    for text in [
        "name,coordinates\nAlpha,\"45.5, 9.25\"\n",
        "name\tWhere\tKind\nAlpha\t45°30′N 9°15′E\ttown\n",
        "WKT,name\n\"POINT (9.25 45.5)\",Alpha\n",
        "name;geom\nAlpha;SRID=4326 Point(9.25 45.5)\n",
        "Land,Name,Lage,\n,,lat,lon\nBeta,Alpha,45.5,9.25\n",
        "name,lat,lon\nAlpha,4530N,00915E\n",
        "name,coordinates\nAlpha,453000N 0091500E\n",
        "COD;NOMBRE_ACTUAL;PROVINCIA;LONGITUD_ETRS89;LATITUD_ETRS89\n1;Alpha;Beta;9,25;45,5\n",
        "Number,Volcano Name,Country,Latitude,Longitude\nV-1,Alpha,Italy,45.5,9.25\n",
        r#"[{"name":"Alpha","at":{"lat":45.5,"lng":"9.25"}}]"#,
        r#"[{"name":"Alpha","coordinates":[9.25,45.5]}]"#,
        r#"{"type":"Feature","properties":{"name":"Alpha"},"geometry":{"type":"Point","coordinates":["9.25","45.5"]}}"#,
    ] {
        let chart = chart(text);
        let point = &chart.points[0];
        assert_eq!(
            (chart.is_map(), &*point.name, point.x, point.y),
            (true, "Alpha", 9.25, 45.5),
            "{text}"
        );
    }
}

#[test]
fn eastings_and_northings_keep_one_scale() {
    for text in [
        "Name;X;Y\nA;514000,5;5034000,25\nB;790000,75;4045000,5\n",
        "name,BNG_E,BNG_N\nA,514000.5,5034000.25\nB,790000.75,4045000.5\n",
        "name,wkt\nA,POINT (514000.5 5034000.25)\nB,POINT (790000.75 4045000.5)\n",
    ] {
        let chart = chart(text);
        let [one, other] = Layout::of(&chart).instance.features[..] else {
            panic!("{text}")
        };
        let shape = f64::from(one.y - other.y) / f64::from(other.x - one.x);
        assert!((shape - 989.0 / 276.0).abs() < 0.01, "{text}");
    }
}

#[test]
fn p_values_make_a_volcano_plot_of_the_thirty_most_significant() {
    let rows = (0..100).map(|gene| format!("\"G{gene}\",{},1e-{gene},NA\n", gene % 7));
    let chart = chart(&format!(
        "\"\",log2FoldChange,pvalue,padj\n{}Z,1,0,0\n",
        String::from_iter(rows)
    ));
    assert_eq!(chart.style.scales, [Scale::Linear, Scale::MinusLog]);
    let features = Layout::of(&chart).instance.features;
    let named = Vec::from_iter((0..features.len()).filter(|&index| features[index].weight > 0));
    assert_eq!(named, Vec::from_iter(71..=100));
    let rise = |gene: usize| features[gene + 10].y - features[gene].y;
    assert!(rise(0).abs_diff(rise(80)) <= 1);
    assert!(features[100].y > features[99].y);
}

#[test]
fn a_row_that_lacks_a_name_or_a_priority_is_still_drawn() {
    let import = import("label,x,y,pop\nA,1,Inf,5\nNA,2,2,6\n,3,1,7\nNone,4,8,many\n").unwrap();
    let points = &import.chart.points;
    assert_eq!(
        Vec::from_iter(points.iter().map(|point| &*point.name)),
        ["A", "", "", "None"]
    );
    assert_eq!((points[0].y, points[3].priority), (INFINITE, None));
    assert!(matches!(
        import.assumptions[..],
        [Assumption::NoName(_), Assumption::UnreadablePriority(_)]
    ));
    let instance = Layout::of(&import.chart).instance;
    assert!(instance.is_within_limits() && instance.count_wanted() == 2);
}

#[test]
fn the_priority_is_the_likeliest_column_that_is_no_axis() {
    let table = Table::read("NAME,POP1950,POP_MAX,POP2020,lat,lon\nA,0,900,0,1,2\n", &[]).unwrap();
    assert_eq!(table.priorities_beside([5, 4]), [2]);
    let table = Table::read("Name,Height,Weight\nA,170,60\n", &[]).unwrap();
    assert!(!table.looks_like_a_map() && table.priorities_beside([1, 2]).is_empty());
}

#[test]
fn swapped_coordinates_and_strays_are_suspected() {
    let poland =
        "Warszawa,52.23,21.01\nKraków,50.06,19.94\nGdańsk,54.35,18.65\nPoznań,52.41,16.93\n";
    assert_eq!(
        import(&format!("name,lat,lon\n{poland}"))
            .unwrap()
            .suspicions,
        []
    );
    assert_eq!(
        import(&format!("name,lon,lat\n{poland}"))
            .unwrap()
            .suspicions,
        [Suspicion::Swapped]
    );

    let table = Table::read(&format!("name,lat,lon\n{poland}Lost,0,0\n"), &[]).unwrap();
    let reading = reading_of(&table);
    let stray = Suspicion::Strays {
        origin: Origin::Line(6),
        name: "Lost".into(),
        others: 0,
    };
    assert_eq!(table.import(reading).unwrap().suspicions, [stray]);
    let cured = table
        .import(Reading {
            skips_strays: true,
            ..reading
        })
        .unwrap();
    assert_eq!(
        (cured.chart.points.len(), &cured.faults[0].fault),
        (4, &Fault::Stray)
    );
}
