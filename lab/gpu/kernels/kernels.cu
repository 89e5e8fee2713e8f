// All kernels, as one library.
#include "accumulators.h"
#include "teacher.h"

// Replaces each gradient with Adam's step.
KERNEL adam(Launch launch, float* gradients, float* momenta, float* variances, float momentum_decay,
            float variance_decay, const float* step_size) {
  return launch([=] DEVICE(int index) {
    float slope = gradients[index];
    float momentum = momenta[index] = slope + momentum_decay * (momenta[index] - slope);
    float variance = variances[index] = slope * slope + variance_decay * (variances[index] - slope * slope);
    gradients[index] = *step_size * momentum / (sqrtf(variance) + 1e-3f);
  });
}
