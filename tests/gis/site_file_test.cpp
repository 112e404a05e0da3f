#include <ogr_srs_api.h>

#include "gis/gis_test.hpp"

namespace wayfield {
namespace {

constexpr double kSizeTolerance = 30;  // m^2

class SiteFile : public GisTest {
 protected:
  std::filesystem::path field() {
    return folder.write("field.geojson", collection_json({polygon_json(kField)}));
  }
  std::filesystem::path shapefile() { return converted(field(), "field.shp", "-t_srs EPSG:25832"); }

  static void expect_field(const Site& site) {
    EXPECT_NEAR(size_of(site.area), kFieldSize, kSizeTolerance);
    EXPECT_LT(norm(site.frame.local_from_world(kFieldCentre)), 0.05);
  }

  static std::string kml(std::string_view body) {
    return fmt::format(
        R"(<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document>{}</Document></kml>)",
        body);
  }
  static std::string outline(std::string_view coordinates) {
    return fmt::format(
        "<Placemark><Polygon><outerBoundaryIs><LinearRing><coordinates>{}</coordinates>"
        "</LinearRing></outerBoundaryIs></Polygon></Placemark>",
        coordinates);
  }
  const std::string kml_field = outline("8,49.995,0 8.01,49.995,0\n\t8.01, 50.005 8 ,50.005, 12");
};

TEST(LocalFrame, AgreesWithProjAndReturns) {
  const LocalFrame frame({-43.5, 179.9});
  OGRSpatialReferenceH world = OSRNewSpatialReference(nullptr);
  OGRSpatialReferenceH local = OSRNewSpatialReference(nullptr);
  OSRImportFromProj4(world, "+proj=longlat +datum=WGS84");
  OSRImportFromProj4(local, "+proj=tmerc +lat_0=-43.5 +lon_0=179.9 +datum=WGS84");
  OGRCoordinateTransformationH proj = OCTNewCoordinateTransformation(world, local);
  for (const LatLon place : {LatLon{-43.5, 179.9}, {-43.2, 179.5}, {-43.9, -179.6}}) {
    Vec2 expected{place.longitude, place.latitude};
    ASSERT_TRUE(OCTTransform(proj, 1, &expected.x, &expected.y, nullptr));
    EXPECT_LT(distance(frame.local_from_world(place), expected), 1e-5);
    EXPECT_NEAR(frame.world_from_local(expected).latitude, place.latitude, 1e-10);
    EXPECT_NEAR(frame.world_from_local(expected).longitude, place.longitude, 1e-10);
  }
  OCTDestroyCoordinateTransformation(proj);
  OSRRelease(world);
  OSRRelease(local);
}

TEST_F(SiteFile, ReadsEachFormatInAnySystem) {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"a.geojson", ""},
      {"b.geojson", "-t_srs EPSG:25832"},
      {"c.geojson", "-t_srs EPSG:4258"},
      {"d.kml", "-f KML"},
      {"e.kmz", "-f LIBKML"},
      {"f.shp", "-t_srs EPSG:3035 -dim XYZM"},
      {"g.gpkg", "-t_srs EPSG:3857 -nlt MULTIPOLYGON -dim XYZ"},
      {"h.gpkg", "-t_srs EPSG:4326"},
      {"i.gpkg", "-t_srs EPSG:25832+7837"},
      {"j.gpkg", "-t_srs EPSG:31467"},
      {"k.shp.zip", "-t_srs EPSG:32632"},
  };
  for (const auto& [name, flags] : forms) {
    SCOPED_TRACE(name);
    const Site site = load_site(converted(field(), name, flags));
    expect_field(site);
    EXPECT_EQ(site.features, 1);
    EXPECT_THAT(site.notes, IsEmpty());
  }
}

// The square is round a published test point of the British grid, as in the lonlat_bng library. Without the
// shift it would be 130 m out.
TEST_F(SiteFile, ShiftsTheDatum) {
  const Site site = site_of(R"({"crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::27700"}},
    "type":"Polygon","coordinates":[[[651359.8,313127.4],[651459.8,313127.4],[651459.8,313227.4],[651359.8,313227.4]]]})");
  EXPECT_LT(norm(site.frame.local_from_world({52.658008, 1.716074})), 5);
}

TEST_F(SiteFile, WarnsOfAnUnknownDatum) {
  const auto path = converted(field(), "old.gpkg", R"(-t_srs "+proj=utm +zone=32 +ellps=bessel")");
  EXPECT_THAT(load_site(path).notes, ElementsAre(HasSubstr("No shift is known")));
}

TEST_F(SiteFile, FindsAShapefileInAFolderOfAZip) {
  shapefile();
  folder.write("._field.shp", "not a Shapefile");
  zipped("my farm.zip", "__MACOSX/", {"._field.shp"});
  expect_field(
      load_site(zipped("my farm.zip", "export/2026/", {"field.shp", "field.shx", "field.prj", "field.dbf"})));
}

TEST_F(SiteFile, CountsFeaturesAcrossLayers) {
  converted(folder.write("first.geojson", collection_json({"null", box_json(8.1, 50, 8.11, 50.01)})),
            "all.gpkg", "-nln z");
  converted(folder.write("styles.csv", "name,style\na,b\n"), "all.gpkg", "-update");
  const auto path = converted(field(), "all.gpkg", "-update -nln a -t_srs EPSG:25832");
  EXPECT_EQ(load_site(path).features, 3);
  EXPECT_EQ(load_site(path).area.size(), 2);
  expect_field(load_site(path, 2));
  EXPECT_THAT(refusal_of([&] { load_site(path, 0); }), HasSubstr("the area is empty: there is no shape"));
  EXPECT_THAT(refusal_of([&] { load_site(path, 3); }),
              HasSubstr("all.gpkg: there is no feature 3: the file has 3 features, counted from 0"));
}

TEST_F(SiteFile, ReadsCurvesInCollections) {
  const auto table = folder.write("pivot.csv", R"wkt(id,WKT
1,"GEOMETRYCOLLECTION(POINT(500000 5500000),CURVEPOLYGON(CIRCULARSTRING(499600 5500000,500400 5500000,499600 5500000)))"
)wkt");
  const Site site = load_site(converted(table, "pivot.gpkg", "-a_srs EPSG:32632"));
  EXPECT_NEAR(size_of(site.area), kPi * squared(400 / 0.9996), 100);
}

TEST_F(SiteFile, KeepsHolesAndJoinsOverlaps) {
  const Site holed = site_of(
      polygon_json(std::string(kField) + ",[[8.004,49.999],[8.006,49.999],[8.006,50.001],[8.004,50.001]]"));
  EXPECT_NEAR(size_of(holed.area), 0.96 * kFieldSize, kSizeTolerance);
  EXPECT_FALSE(covers(holed.area, {0, 0}));
  expect_field(
      site_of(collection_json({box_json(8, 49.995, 8.007, 50.005), box_json(8.003, 49.995, 8.01, 50.005)})));
}

TEST_F(SiteFile, TakesAnOutlineSavedAsALineWithDoubledPoints) {
  const Site site = site_of("\xEF\xBB\xBF" +
                            kml("<Placemark><LineString><coordinates>8,49.995 8,49.995 8.01,49.995 "
                                "8.01,50.005 8.01,50.005 8,50.005</coordinates></LineString></Placemark>"));
  expect_field(site);
  EXPECT_EQ(site.area[0].outline.size(), 4);
  expect_field(site_of(
      kml("<Placemark><gx:Track><gx:coord>8 49.995 1</gx:coord><gx:coord>8.01 49.995 1</gx:coord>"
          "<gx:coord>8.01 50.005 1</gx:coord><gx:coord>8 50.005 1</gx:coord></gx:Track></Placemark>")));
}

TEST_F(SiteFile, TakesKmlWithCommasBetweenItsPlaces) {
  expect_field(site_of(kml(outline("8,49.995,0, 8.01,49.995,0,8.01,50.005,0,\n8,50.005,0,"))));
  EXPECT_THAT(refused(kml(outline("8,01,49,99,0,0 8,02,49,99,0,0"))),
              HasSubstr("a place is '8,01,49,99,0,0'"));
  EXPECT_THAT(refused(kml(outline("8,50 8.01,,50 8.01,50.01"))), HasSubstr("a place is '8.01,,50'"));
}

TEST_F(SiteFile, LosesNoCornerOfKmlInSilence) {
  expect_field(site_of(kml(outline("8,49.995, 8.01,49.995, 8.01,50, 8.01,50.005, 8,50.005, 8,49.995"))));
  expect_field(site_of(kml("<name>A &amp; B &copy; & C</name>" +
                           outline("8,49.995&#13;&#xA;8.01,49.995 8.01,50.005&#32;8,50.005"))));
  EXPECT_THAT(refused(kml(outline("8,49.995 8.01,49.995 8.01,50.005 &nbsp;8,50.005"))),
              HasSubstr("a place is '&nbsp;8,50.005'"));
  const std::string imported = "<S_zones>" + kml_field.substr(11, kml_field.size() - 23) + "</S_zones>";
  expect_field(site_of(kml("<Schema parent='Placemark' name='S_zones'/>" + imported)));
}

TEST_F(SiteFile, ReadsGeoJsonWithAFeatureOnEachLine) {
  const auto halves = folder.write("a.geojson", collection_json({box_json(8, 49.995, 8.005, 50.005),
                                                                 box_json(8.005, 49.995, 8.01, 50.005)}));
  for (const char* name : {"b.geojsonl", "c.geojsons"}) expect_field(load_site(converted(halves, name)));
}

TEST_F(SiteFile, ReadsAGeoPackageThatIsZippedOrBeingEdited) {
  CPLSetConfigOption("OGR_SQLITE_JOURNAL", "WAL");
  const auto path = converted(field(), "field.gpkg", "-t_srs ESRI:102014");
  CPLSetConfigOption("OGR_SQLITE_JOURNAL", nullptr);
  expect_field(load_site(zipped("field.zip", "data\\", {"field.gpkg"})));
  const Dataset edited(GDALOpenEx(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE, nullptr, nullptr, nullptr),
                       GDALClose);
  GDALDatasetExecuteSQL(edited.get(), "INSERT INTO field (geom) VALUES (NULL)", nullptr, nullptr);
  EXPECT_EQ(load_site(path).features, 2);
}

TEST_F(SiteFile, FollowsALinkOnlyWithinItsArchive) {
  folder.write("doc.kml", kml("<NetworkLink><Link><href>./files/field.kml</href></Link></NetworkLink>"));
  folder.write("field.kml", kml(kml_field));
  EXPECT_THAT(refusal_of([&] { load_site(zipped("cut.zip", "", {"doc.kml"})); }),
              HasSubstr("links to './files/field.kml'"));
  zipped("whole.zip", "", {"doc.kml"});
  expect_field(load_site(zipped("whole.zip", "files/", {"field.kml"})));
}

TEST_F(SiteFile, LeavesOutStrayPointsAndPathsAndSaysSo) {
  const std::string text =
      kml("<Placemark><Point><coordinates>0,0</coordinates></Point></Placemark><Folder>" + kml_field +
          "</Folder><Placemark><LineString><coordinates>8,50 8.1,50 "
          "8.1,50.1</coordinates></LineString></Placemark>");
  expect_field(site_of(text));
  EXPECT_THAT(site_of(text).notes,
              ElementsAre("The file of the area also holds 2 points or lines, left out."));
  expect_field(site_of(text, 1));

  const Fences zones = zones_of(text);
  EXPECT_TRUE(covers(zones.no_fly, frame.local_from_world({50.01, 8.09})));
  EXPECT_THAT(zones.notes, ElementsAre(HasSubstr("1 open line, closed"),
                                       HasSubstr("1 point or straight line, NOT avoided")));
}

TEST_F(SiteFile, ReadsMissionPlannersPolygonsAndFences) {
  const std::string corners = "49.995 8\r\n49.995\t8.01\r\n50.005, 8.01\r\n\r\n50.005 8\r\n49.995 8\r\n";
  expect_field(site_of("#saved by Mission Planner 1.3.80\r\n" + corners));
  expect_field(site_of("50.1 8.1\n" + corners));
  EXPECT_THAT(refused("#saved\n49,995 8,01\n"),
              HasSubstr("site, line 2: a line must hold a latitude and a longitude"));
}

TEST_F(SiteFile, CrossesTheAntimeridian) {
  const double size = size_of(site_of(box_json(10, -17, 10.02, -16.99)).area);
  const std::string across = box_json(179.99, -17, -179.99, -16.99);
  for (const std::string& text :
       {across, box_json(179.99, -17, 180.01, -16.99),
        collection_json({box_json(179.99, -17, 180, -16.99), box_json(-180, -17, -179.99, -16.99)})}) {
    const Site site = site_of(text);
    EXPECT_NEAR(size_of(site.area), size, 200) << text;
    EXPECT_EQ(site.area.size(), 1) << text;
    EXPECT_TRUE(covers(site.area, site.frame.local_from_world({-16.995, -179.995})));
  }
  const auto projected = converted(folder.write("fiji.geojson", across), "fiji.gpkg", "-t_srs EPSG:3460");
  EXPECT_NEAR(size_of(load_site(projected).area), size, 400);
}

TEST_F(SiteFile, NamesWhatIsWrongWithCoordinates) {
  EXPECT_THAT(refused(box_json(-35.3, 149.1, -35.29, 149.11)),
              AllOf(HasSubstr("site: in feature 0"), HasSubstr("swapped")));
  EXPECT_THAT(refused(box_json(428000, 5539000, 429000, 5540000)),
              HasSubstr("428000, 5539000 are not degrees"));
  EXPECT_THAT(refused(polygon_json("[[8,50],[0,0],[8.01,50.01]]")), HasSubstr("its coordinates are missing"));
  EXPECT_THAT(refused(polygon_json("[[8,50],[8.01,null],[8.01,50.01]]")),
              HasSubstr("a coordinate of a position is missing"));
  EXPECT_THAT(refused(R"({"type":"Polygon"})"), HasSubstr("the coordinates are missing"));
  EXPECT_THAT(refused(kml(outline("8,50 8.01 8.01,50.01"))),
              HasSubstr("a place is '8.01', but must be longitude,latitude"));
  EXPECT_THAT(refused(kml(outline(""))), HasSubstr("one outer boundary"));
  const auto swapped = converted(folder.write("s.geojson", box_json(5539000, 428000, 5540000, 429000)),
                                 "s.gpkg", "-a_srs EPSG:25832");
  EXPECT_THAT(refusal_of([&] { load_site(swapped); }), HasSubstr("they are swapped or missing"));
}

TEST_F(SiteFile, RefusesAnEmptyOrTooWideArea) {
  EXPECT_THAT(refused(R"({"type":"FeatureCollection","features":[]})"), HasSubstr("the area is empty"));
  EXPECT_THAT(refused(polygon_json("[[8,50],[8.01,50.01],[8.02,50.02]]")),
              HasSubstr("only points or straight lines"));
  EXPECT_THAT(refused(box_json(8, 50, 8.000001, 50.000001)), HasSubstr("less than 1 m²"));
  const std::string apart = collection_json({polygon_json(kField), box_json(8, 52, 8.01, 52.01)});
  EXPECT_THAT(
      refused(apart),
      HasSubstr("spans 225 km, but may span 100 km at most: choose one of the 2 features with --feature"));
  expect_field(site_of(apart, 0));
}

TEST_F(SiteFile, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT(refused("{\n\"type\": Polygon}"), HasSubstr("not valid JSON: parse error at line 2"));
  EXPECT_THAT(refused("<kml><Document>"), HasSubstr("not valid XML"));
  EXPECT_THAT(refused("<gpx></gpx>"), HasSubstr("not KML"));
  EXPECT_THAT(refused("lat,lon\n50,8\n"), HasSubstr("must be GeoJSON, KML"));
  EXPECT_THAT(refused("PK\3\4 and no more"), HasSubstr("damaged or cut short"));
  EXPECT_THAT(refused("SQLite format 3 and no more"), HasSubstr("no GeoPackage"));

  const auto path = shapefile();
  const auto refusal = [&] { return refusal_of([&] { load_site(path); }); };
  EXPECT_THAT(refusal_of([&] { load_site(folder / "field.dbf"); }), HasSubstr("name its .shp file"));
  std::filesystem::resize_file(path, 150);
  EXPECT_THAT(refusal(), HasSubstr("feature 0 is damaged or cut short"));
  std::filesystem::remove(folder / "field.prj");
  EXPECT_THAT(refusal(), HasSubstr("a valid .prj file must be beside the .shp"));
  std::filesystem::remove(folder / "field.shx");
  EXPECT_THAT(refusal(), HasSubstr(".shx file is not beside it"));
}

TEST_F(SiteFile, FollowsTheLongEdgesOfHugeZones) {
  // As a chord, the parallel that bounds it would be 1.5 km out at the field.
  for (const std::string& text :
       {box_json(6, 50.01, 10, 55), box_json(-70, 50.01, 100, 80), box_json(-180, 50.01, 180, 90)}) {
    const Area zones = zones_of(text).no_fly;
    for (const double longitude : {7.9, 7.96, 8.005, 8.02, 8.11}) {
      EXPECT_TRUE(covers(zones, frame.local_from_world({50.01001, longitude}))) << text;
      EXPECT_FALSE(covers(zones, frame.local_from_world({50.00999, longitude}))) << text;
    }
    EXPECT_LT(zones.at(0).outline.size(), 150);
  }
}

TEST_F(SiteFile, NeverDropsAZoneInSilence) {
  const std::string far = box_json(-70, 10, -69, 11);
  const Fences some = zones_of(collection_json({far, polygon_json(kField)}));
  EXPECT_NEAR(size_of(some.no_fly), kFieldSize, kSizeTolerance);
  EXPECT_THAT(some.notes, ElementsAre("1 no-fly zone is more than 150 km from the area, and left out."));
  const auto refusal = [&](const std::string& text) { return refusal_of([&] { zones_of(text); }); };
  EXPECT_THAT(refusal(far), HasSubstr("every no-fly zone is more than 150 km from the area"));
  EXPECT_THAT(refusal(collection_json({polygon_json(kField), box_json(50, 8, 50.01, 8.01)})),
              HasSubstr("swapped"));
  EXPECT_THAT(refusal(R"({"type":"Point","coordinates":[8,50]})"), HasSubstr("no zone can be read"));
  EXPECT_THAT(zones_of(collection_json({polygon_json(kField), "null"})).notes,
              ElementsAre(HasSubstr("1 feature without a shape")));
}

TEST_F(SiteFile, ReadsAFence) {
  const Fences fences = load_fence(field(), frame);
  EXPECT_NEAR(size_of(fences.fence), kFieldSize, kSizeTolerance);
  EXPECT_THAT(fences.no_fly, IsEmpty());
}

}  // namespace
}  // namespace wayfield
