#include "verify/replay/ops/point_body.h"

#include "verify/replay/machine/survey.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

void CheckFrom(Machine& machine, IndexSpan from, IndexSpan to, Indices& point,
               llvm::function_ref<void(IndexSpan)> run) {
  const size_t d = point.size();
  if (d == from.size()) return run(point);
  auto iteration = [&](int64_t number) {
    point.push_back(from[d] + number);
    machine.iteration.push_back(point.back());
    CheckFrom(machine, from, to, point, run);
    machine.iteration.pop_back();
    point.pop_back();
  };
  const int64_t trips = to[d] - from[d];
  if (trips > 2) {
    if (auto sweeps = Survey(machine, trips, /*parallel=*/false, iteration)) {
      return LogSweeps(machine, *sweeps);
    }
  }
  for (int64_t number = 0; number < trips && !machine.stopped(); ++number) {
    iteration(number);
  }
}

Scalar RunAt(Machine& machine, const Body& body,
             llvm::ArrayRef<Register> captured, IndexSpan point) {
  Frame frame(machine, body, captured);
  for (Slot d = 0; d < std::ssize(point); ++d) {
    frame.Set(d, Scalar::Integer(point[d]));
  }
  frame.Run();
  return frame.result(0).scalar;
}

}  // namespace

void CheckPoints(Machine& machine, IndexSpan from, IndexSpan to,
                 llvm::function_ref<void(IndexSpan)> run) {
  for (auto [first, end] : llvm::zip(from, to)) {
    if (first >= end) return;
  }
  Indices point;
  CheckFrom(machine, from, to, point, run);
}

PointBody PointBody::OfIndices(Compiler& compiler, mlir::Block& block) {
  const Body* body = compiler.CompileBody(
      llvm::to_vector_of<mlir::Value>(block.getArguments()), block);
  if (body->writes_memory) compiler.Refuse();
  return PointBody(body);
}

void PointBody::Check(Frame& frame, IndexSpan from, IndexSpan to) const {
  if (body_->harmless || frame.machine.mode.deferred) return;
  const Registers captured = frame.Capture(*body_);
  CheckPoints(frame.machine, from, to, [&](IndexSpan point) {
    RunAt(frame.machine, *body_, captured, point);
  });
}

const Shaped* PointBody::Tabulate(Frame& frame, IndexSpan sizes) const {
  return Generate(
      frame.machine, frame.op, sizes,
      [&machine = frame.machine,
       closure = Closure(*body_, frame.Capture(*body_))](IndexSpan point) {
        const Closure::Resumption resumption(machine, closure);
        return RunAt(machine, closure.body(), closure.captured(), point);
      });
}

}  // namespace tileproof::replay
