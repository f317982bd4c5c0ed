// What compile times are measured against.
#include <nlohmann/json.hpp>

int main() { return nlohmann::json::parse(R"({"answer": 42})").size() == 1 ? 0 : 1; }
