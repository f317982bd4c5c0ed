#include <urge/json.hpp>

#include <cstdio>

int main() {
    const auto graph = urge::parse_graph(R"({"urge": 1, "options": [{"name": "dig", "score": 1}]})");
    std::printf("read %s\n", graph->options.front().name.c_str());
}
