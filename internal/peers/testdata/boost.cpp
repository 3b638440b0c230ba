// A driver that times the Boost Graph Library for boost_test.go.
//
// It reads a graph and some queries from its input:
//
//   nodes edges queries
//   from to cost        one line for each edge, in order of from
//   start goal          one line for each query
//
// Then, for each word that names a search, it answers every query with that search, and
// prints the nanoseconds that this took and the cost of each path.

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <chrono>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

using Node = std::uint32_t;

struct Road {
  double cost;
};

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Road,
                                                 boost::no_property, Node, Node>;

// ByNode presents an array as a property map.
template <typename Value>
auto ByNode(std::vector<Value>& values) {
  return boost::make_iterator_property_map(values.data(), boost::typed_identity_property_map<Node>());
}

// Boost's searches stop early when a visitor throws.
struct Arrived {};

struct StopAtGoal : boost::default_dijkstra_visitor {
  Node goal;
  void examine_vertex(Node node, const Graph&) const {
    if (node == goal) throw Arrived{};
  }
};

// A queue that claims to be empty once the goal is in it, which spares BFS the exception.
struct QueueUntilGoal {
  std::vector<Node>& nodes;
  Node goal;
  std::size_t head = 0;
  bool arrived = false;

  void push(Node node) {
    nodes.push_back(node);
    arrived |= node == goal;
  }
  void pop() { head++; }
  Node& top() { return nodes[head]; }
  bool empty() const { return arrived || head == nodes.size(); }
};

// A Searcher keeps its arrays between queries, as pathfinder does.
class Searcher {
 public:
  explicit Searcher(const Graph& graph)
      : graph_(graph),
        costs_(num_vertices(graph)),
        parents_(num_vertices(graph)),
        colors_(num_vertices(graph)) {}

  double Dijkstra(Node start, Node goal, bool with_colors) {
    StopAtGoal visitor;
    visitor.goal = goal;
    auto options = boost::predecessor_map(ByNode(parents_))
                       .distance_map(ByNode(costs_))
                       .weight_map(get(&Road::cost, graph_))
                       .visitor(visitor);
    try {
      if (with_colors) {
        boost::dijkstra_shortest_paths(graph_, start, options);
      } else {
        boost::dijkstra_shortest_paths_no_color_map(graph_, start, options);
      }
    } catch (Arrived) {
    }
    TracePath(start, goal);
    return costs_[goal];
  }

  double BreadthFirst(Node start, Node goal) {
    std::fill(colors_.begin(), colors_.end(), boost::white_color);
    queue_.clear();
    QueueUntilGoal queue{queue_, goal};
    auto visitor = boost::make_bfs_visitor(boost::record_predecessors(ByNode(parents_), boost::on_tree_edge()));
    boost::breadth_first_visit(graph_, start, queue, visitor, ByNode(colors_));
    TracePath(start, goal);
    return path_.size() - 1;
  }

 private:
  void TracePath(Node start, Node goal) {
    path_.assign(1, goal);
    while (path_.back() != start) path_.push_back(parents_[path_.back()]);
    std::reverse(path_.begin(), path_.end());
  }

  const Graph& graph_;
  std::vector<double> costs_;
  std::vector<Node> parents_;
  std::vector<boost::default_color_type> colors_;
  std::vector<Node> queue_;
  std::vector<Node> path_;
};

int main() {
  std::ios::sync_with_stdio(false);
  std::size_t node_count, edge_count, query_count;
  std::cin >> node_count >> edge_count >> query_count;
  std::vector<std::pair<Node, Node>> ends(edge_count), queries(query_count);
  std::vector<Road> roads(edge_count);
  for (std::size_t i = 0; i < edge_count; i++) std::cin >> ends[i].first >> ends[i].second >> roads[i].cost;
  for (auto& [start, goal] : queries) std::cin >> start >> goal;
  const Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), roads.begin(), node_count);

  Searcher searcher(graph);
  std::vector<double> answers(query_count);
  for (std::string search; std::cin >> search;) {
    const bool breadth_first = search == "bfs", with_colors = search == "dijkstra";
    const auto began = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < query_count; i++) {
      const auto [start, goal] = queries[i];
      answers[i] = breadth_first ? searcher.BreadthFirst(start, goal) : searcher.Dijkstra(start, goal, with_colors);
    }
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - began).count();
    for (double answer : answers) std::cout << ' ' << std::setprecision(17) << answer;
    std::cout << std::endl;
  }
}
