// A driver that times Boost's r_c_shortest_paths for boost_test.go.
//
// It reads a graph and some queries from its input:
//
//   nodes edges queries
//   from to length time    one line for each edge, in order of from
//   start goal max_time    one line for each query
//
// Then, for each further word, it answers every query, and prints the nanoseconds that
// this took and the length of each route.

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/r_c_shortest_paths.hpp>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

using Node = std::uint32_t;

// Costs are those of a street, or of a route so far.
struct Costs {
  std::int64_t length, time;
  bool operator==(const Costs& other) const { return length == other.length && time == other.time; }
  bool operator<(const Costs& other) const { return std::tie(length, time) < std::tie(other.length, other.time); }
};

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Costs,
                                                 boost::no_property, Node, Node>;

struct Errand {
  Node start, goal;
  std::int64_t max_time;
};

// This stops at the first route to the goal, as pathfinder does. Boost's own call for one route
// stops there too, but may then return another.
struct StopAtGoal : boost::default_r_c_shortest_paths_visitor {
  Node goal;
  bool arrived = false;

  template <typename Label>
  void on_label_popped(const Label& label, const Graph&) {
    arrived = label.resident_vertex == goal;
  }
  template <typename Queue>
  bool on_enter_loop(const Queue&, const Graph&) {
    return !arrived;
  }
};

std::int64_t Shortest(const Graph& graph, const Errand& errand) {
  auto extend = [&](const Graph&, Costs& after, const Costs& before, Graph::edge_descriptor street) {
    after = {before.length + graph[street].length, before.time + graph[street].time};
    return after.time <= errand.max_time;
  };
  auto dominates = [](const Costs& a, const Costs& b) { return a.length <= b.length && a.time <= b.time; };
  StopAtGoal visitor;
  visitor.goal = errand.goal;
  std::vector<std::vector<Graph::edge_descriptor>> routes;
  std::vector<Costs> costs;
  boost::r_c_shortest_paths(graph, get(boost::vertex_index, graph), get(boost::edge_index, graph), errand.start,
                            errand.goal, routes, costs, Costs{}, extend, dominates,
                            boost::default_r_c_shortest_paths_allocator(), visitor);
  return std::min_element(costs.begin(), costs.end())->length;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::size_t node_count, edge_count, errand_count;
  std::cin >> node_count >> edge_count >> errand_count;
  std::vector<std::pair<Node, Node>> ends(edge_count);
  std::vector<Costs> streets(edge_count);
  std::vector<Errand> errands(errand_count);
  for (std::size_t i = 0; i < edge_count; i++) std::cin >> ends[i].first >> ends[i].second >> streets[i].length >> streets[i].time;
  for (auto& errand : errands) std::cin >> errand.start >> errand.goal >> errand.max_time;
  const Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), streets.begin(), node_count);

  std::vector<std::int64_t> answers(errand_count);
  for (std::string word; std::cin >> word;) {
    const auto began = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < errand_count; i++) answers[i] = Shortest(graph, errands[i]);
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - began).count();
    for (auto answer : answers) std::cout << ' ' << answer;
    std::cout << std::endl;
  }
}
