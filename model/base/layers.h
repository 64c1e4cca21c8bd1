#pragma once

// Each layer has a folder and a namespace, and sees the names of the layers before it.

namespace rollscope {

/// Kubernetes itself: objects, controllers, the scheduler, the kubelet and kubectl.
namespace kubernetes {
}

/// Reads scenarios and manifests.
namespace input {
using namespace kubernetes;
}

/// Runs a scenario, and measures the run.
namespace simulation {
using namespace input;
}

/// Changes a document's text.
namespace editing {
using namespace simulation;
}

/// Puts a run into steps, sentences and reports.
namespace explanation {
using namespace editing;
}

/// Lessons, drills and interview exercises.
namespace teaching {
using namespace explanation;
}

/// Draws a run.
namespace views {
using namespace teaching;
}

/// The window and the command line.
namespace app {
using namespace views;
}

} // namespace rollscope
