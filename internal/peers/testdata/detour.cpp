// A driver that times Detour for detour_test.go.
//
// It reads a mesh and some queries from its input:
//
//   vertices polygons queries
//   x y                 one line for each vertex
//   n v1 ... vn         one line for each convex polygon, anticlockwise, with n at most 6
//   x y x y             one line for each query
//
// Then, for each word, it answers every query, and prints the nanoseconds that this took and the
// length of each path, or -1 if that falls short. Finding the ends' polygons is not timed.

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

constexpr int kSides = DT_VERTS_PER_POLYGON;
constexpr unsigned short kNone = 0xffff;
constexpr int kMost = 65535;  // nodes of a search, and points of a path

void Require(bool ok, const char* what) {
  if (ok) return;
  std::cerr << "detour: cannot " << what << '\n';
  std::exit(1);
}

// Detour's ground is x and z, and its polygons run clockwise, so z is -y.
void ReadPoint(float* p) {
  std::cin >> p[0] >> p[2];
  p[1] = 0;
  p[2] = -p[2];
}

// ReadPolygons returns each polygon's vertices and then its neighbours.
std::vector<unsigned short> ReadPolygons(int count) {
  std::vector<unsigned short> polygons(count * 2 * kSides, kNone);
  std::map<std::pair<int, int>, std::pair<int, int>> sides;  // by ends: the polygon and which side
  for (int i = 0; i < count; i++) {
    unsigned short* polygon = &polygons[i * 2 * kSides];
    int n;
    std::cin >> n;
    for (int j = 0; j < n; j++) std::cin >> polygon[j];
    for (int j = 0; j < n; j++) {
      int from = polygon[j], to = polygon[(j + 1) % n];
      sides[{from, to}] = {i, j};
      if (auto twin = sides.find({to, from}); twin != sides.end()) {
        auto [other, side] = twin->second;
        polygon[kSides + j] = other;
        polygons[other * 2 * kSides + kSides + side] = i;
      }
    }
  }
  return polygons;
}

void ReadMesh(dtNavMesh& mesh, int vertex_count, int polygon_count) {
  dtNavMeshCreateParams params = {};
  std::vector<float> points(3 * vertex_count);
  for (int i = 0; i < vertex_count; i++) {
    ReadPoint(&points[3 * i]);
    dtVmin(params.bmin, &points[3 * i]);
    dtVmax(params.bmax, &points[3 * i]);
  }
  params.cs = params.ch = std::max(params.bmax[0] - params.bmin[0], params.bmax[2] - params.bmin[2]) / 60000;
  std::vector<unsigned short> cells(points.size());
  for (size_t i = 0; i < points.size(); i++) cells[i] = (points[i] - params.bmin[i % 3]) / params.cs;

  std::vector<unsigned short> polygons = ReadPolygons(polygon_count);
  std::vector<unsigned short> flags(polygon_count, 1);
  std::vector<unsigned char> areas(polygon_count, 0);
  params.verts = cells.data();
  params.vertCount = vertex_count;
  params.polys = polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = polygon_count;
  params.nvp = kSides;
  params.buildBvTree = true;
  unsigned char* data;
  int size;
  Require(dtCreateNavMeshData(&params, &data, &size), "make a tile");
  Require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the tile");

  // A tile is made from whole cells. This gives it the true points back.
  std::copy(points.begin(), points.end(), mesh.getTileAt(0, 0, 0)->verts);
}

struct End {
  float at[3];
  dtPolyRef polygon = 0;
};

int main() {
  int vertex_count, polygon_count, query_count;
  std::cin >> vertex_count >> polygon_count >> query_count;
  dtNavMesh mesh;
  ReadMesh(mesh, vertex_count, polygon_count);
  dtNavMeshQuery query;
  Require(dtStatusSucceed(query.init(&mesh, kMost)), "make a query");
  dtQueryFilter filter;

  std::vector<End> ends(2 * query_count);
  for (End& end : ends) {
    const float reach[3] = {0.1, 1, 0.1};
    ReadPoint(end.at);
    query.findNearestPoly(end.at, reach, &filter, &end.polygon, nullptr);
    Require(end.polygon != 0, "place an end");
  }

  std::vector<dtPolyRef> corridor(kMost);
  std::vector<float> path(3 * kMost);
  std::vector<double> lengths(query_count);
  for (std::string word; std::cin >> word;) {
    auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < query_count; i++) {
      const End &start = ends[2 * i], &goal = ends[2 * i + 1];
      int polygons = 0, points = 0;
      query.findPath(start.polygon, goal.polygon, start.at, goal.at, &filter, corridor.data(), &polygons, kMost);
      query.findStraightPath(start.at, goal.at, corridor.data(), polygons, path.data(), nullptr, nullptr, &points, kMost);
      lengths[i] = 0;
      for (int j = 1; j < points; j++) lengths[i] += dtVdist(&path[3 * j - 3], &path[3 * j]);
      if (polygons == 0 || corridor[polygons - 1] != goal.polygon) lengths[i] = -1;
    }
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - began).count();
    for (double length : lengths) std::cout << ' ' << std::setprecision(9) << length;
    std::cout << std::endl;
  }
}
