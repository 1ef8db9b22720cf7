// A graph is launched node by node, each branch on a stream of its own. So two nodes that lack an
// edge between them are found out as two streams would be.
#include "emulator/cuda/capture.hpp"
#include "emulator/cuda/copies.hpp"

using namespace gpulab::emulator;

struct CUgraphExec_st {
  struct Step {
    cudaGraphNode_t node = nullptr;  // that it was made from, and which may be gone
    Work work;
    std::vector<std::size_t> after;
    Stream* stream = nullptr;
    VectorClock end = {};
  };

  std::vector<Step> steps;  // each comes after those that it depends on
};

namespace {

std::map<cudaGraph_t, std::unique_ptr<CUgraph_st>> graphs;
std::map<cudaGraphExec_t, std::shared_ptr<CUgraphExec_st>> executables;

// None if the edges form a circle.
std::optional<std::vector<CUgraphExec_st::Step>> steps_of(CUgraph_st& graph) {
  std::vector<CUgraphExec_st::Step> steps;
  std::map<cudaGraphNode_t, std::size_t> numbers;
  const auto is_placed = [&](cudaGraphNode_t node) { return numbers.contains(node); };
  for (std::size_t before = SIZE_MAX; std::exchange(before, steps.size()) != steps.size();) {
    for (CUgraphNode_st& node : graph.nodes) {
      if (is_placed(&node) || !std::ranges::all_of(node.after, is_placed)) continue;
      std::vector<std::size_t> after;
      for (cudaGraphNode_t earlier : node.after) after.push_back(numbers[earlier]);
      std::ranges::sort(after);
      numbers[&node] = steps.size();
      steps.push_back({.node = &node, .work = node.work, .after = after});
    }
  }
  return steps.size() == graph.nodes.size() ? std::optional(steps) : std::nullopt;
}

// A step goes on with the stream of one before it, unless another has taken that.
std::shared_ptr<CUgraphExec_st> instantiate(CUgraph_st& graph) {
  auto steps = steps_of(graph);
  if (!steps) return nullptr;
  std::set<std::size_t> continued;
  for (auto& step : *steps) {
    const auto free = std::ranges::find_if(
        step.after, [&](std::size_t earlier) { return continued.insert(earlier).second; });
    step.stream = free != step.after.end()
                      ? (*steps)[*free].stream
                      : &runtime().order.create(host_thread().device, Stream::Kind::non_blocking);
    step.stream->of_graph = true;
  }
  return std::make_shared<CUgraphExec_st>(CUgraphExec_st{std::move(*steps)});
}

cudaError_t run_graph(CUgraphExec_st& executable, cudaStream_t handle) {
  Order& order = runtime().order;
  Stream* launcher = stream_of(handle);
  if (!launcher) return cudaErrorInvalidResourceHandle;
  // One launch of a graph waits for the one before.
  for (const auto& step : executable.steps) order.follow(*launcher, step.end);
  const VectorClock start = order.reach(*launcher);
  for (auto& step : executable.steps) {
    order.follow(*step.stream, start);
    for (const std::size_t earlier : step.after)
      order.follow(*step.stream, executable.steps[earlier].end);
    if (const cudaError_t error = step.work(reinterpret_cast<cudaStream_t>(step.stream)))
      return error;
    step.end = order.reach(*step.stream);
    order.follow(*launcher, step.end);
  }
  return cudaSuccess;
}

cudaError_t with_graph(const char* call, cudaGraph_t graph,
                       const std::function<cudaError_t()>& body) {
  return api(call, [&] { return graphs.contains(graph) ? body() : cudaErrorInvalidValue; });
}

cudaError_t with_executable(const char* call, cudaGraphExec_t executable,
                            const std::function<cudaError_t()>& body) {
  return api(call,
             [&] { return executables.contains(executable) ? body() : cudaErrorInvalidValue; });
}

bool has_node(const CUgraph_st& graph, cudaGraphNode_t node) {
  return std::any_of(graph.nodes.rbegin(), graph.nodes.rend(),
                     [&](const CUgraphNode_st& own) { return &own == node; });
}

cudaError_t add_node(const char* call, GPULAB_NEW_NODE, const Work& work) {
  return with_graph(call, graph, [&] {
    if (!node || (count > 0 && !after)) return cudaErrorInvalidValue;
    if (!std::all_of(after, after + count,
                     [&](cudaGraphNode_t earlier) { return has_node(*graph, earlier); }))
      return cudaErrorInvalidValue;
    *node = graph->add(work, {after, after + count});
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  auto made = std::make_unique<CUgraph_st>();
  *graph = made.get();
  graphs[*graph] = std::move(made);
  return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return with_graph(__func__, graph, [&] {
    cudaGraphCreate(clone, 0);
    std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
    for (CUgraphNode_st& node : graph->nodes) twins[&node] = (*clone)->add(node.work, {});
    for (const auto& [node, twin] : twins) {
      for (cudaGraphNode_t earlier : node->after) twin->after.insert(twins[earlier]);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return api(__func__,
             [&] { return graphs.erase(graph) > 0 ? cudaSuccess : cudaErrorInvalidValue; });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return with_graph(__func__, graph, [&] {
    *count = nodes ? std::min(*count, graph->nodes.size()) : graph->nodes.size();
    for (std::size_t n = 0; nodes && n < *count; ++n) nodes[n] = &graph->nodes[n];
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                     size_t count) {
  return with_graph(__func__, graph, [&] {
    for (std::size_t edge = 0; edge < count; ++edge) {
      if (!has_node(*graph, from[edge]) || !has_node(*graph, to[edge]))
        return cudaErrorInvalidValue;
      to[edge]->after.insert(from[edge]);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddEmptyNode(GPULAB_NEW_NODE) {
  return add_node(__func__, node, graph, after, count, [](cudaStream_t) { return cudaSuccess; });
}

cudaError_t cudaGraphAddKernelNode(GPULAB_NEW_NODE, const cudaKernelNodeParams* parameters) {
  return add_node(__func__, node, graph, after, count, kernel_work(*parameters));
}

cudaError_t cudaGraphAddMemcpyNode(GPULAB_NEW_NODE, const cudaMemcpy3DParms* parameters) {
  return add_node(__func__, node, graph, after, count, [copy = *parameters](cudaStream_t stream) {
    return cudaMemcpy3DAsync(&copy, stream);
  });
}

cudaError_t cudaGraphAddMemcpyNode1D(GPULAB_NEW_NODE, void* to, const void* from, size_t bytes,
                                     cudaMemcpyKind kind) {
  return add_node(__func__, node, graph, after, count, [=](cudaStream_t stream) {
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
  });
}

cudaError_t cudaGraphAddMemsetNode(GPULAB_NEW_NODE, const cudaMemsetParams* parameters) {
  return add_node(__func__, node, graph, after, count, [fill = *parameters](cudaStream_t stream) {
    const Extent to{.start = address_of(fill.dst),
                    .width = fill.width * fill.elementSize,
                    .rows = fill.height,
                    .pitch = fill.pitch};
    return fill_memory("cudaMemsetAsync", to, static_cast<int>(fill.value), fill.elementSize,
                       stream);
  });
}

cudaError_t cudaGraphAddHostNode(GPULAB_NEW_NODE, const cudaHostNodeParams* parameters) {
  return add_node(__func__, node, graph, after, count, [call = *parameters](cudaStream_t stream) {
    return cudaLaunchHostFunc(stream, call.fn, call.userData);
  });
}

cudaError_t cudaGraphAddChildGraphNode(GPULAB_NEW_NODE, cudaGraph_t child) {
  const auto inner = graphs.contains(child) ? instantiate(*child) : nullptr;
  return add_node(__func__, node, inner ? graph : nullptr, after, count,
                  [inner](cudaStream_t stream) { return run_graph(*inner, stream); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const cudaKernelNodeParams* parameters) {
  return api(__func__, [&] {
    if (std::ranges::none_of(graphs,
                             [&](const auto& entry) { return has_node(*entry.second, node); }))
      return cudaErrorInvalidValue;
    node->work = kernel_work(*parameters);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long) {
  return with_graph(__func__, graph, [&] {
    const auto made = instantiate(*graph);
    if (!made) return cudaErrorInvalidValue;
    *executable = made.get();
    executables[*executable] = made;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* parameters) {
  return with_executable(__func__, executable, [&] {
    const auto step = std::ranges::find(executable->steps, node, &CUgraphExec_st::Step::node);
    if (step == executable->steps.end()) return cudaErrorInvalidValue;
    step->work = kernel_work(*parameters);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
  using Step = CUgraphExec_st::Step;
  return with_executable(__func__, executable, [&] {
    const auto steps = graphs.contains(graph) ? steps_of(*graph) : std::nullopt;
    const bool is_alike =
        steps && std::ranges::equal(*steps, executable->steps, {}, &Step::after, &Step::after);
    *info = {.result =
                 is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged};
    if (!is_alike) return cudaErrorGraphExecUpdateFailure;
    for (std::size_t s = 0; s < steps->size(); ++s) executable->steps[s].work = (*steps)[s].work;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return with_executable(__func__, executable, [&] { return run_graph(*executable, stream); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return with_executable(__func__, executable, [&] {
    for (const auto& step : executable->steps) step.stream->destroyed = true;
    executables.erase(executable);
    return cudaSuccess;
  });
}
