"""One-sided SOAP (Vyas et al., 2024): Adam in the eigenbasis of the gradients of a matrix's rows."""

import torch
from kernels import DEVICE, launch, zeros

MOMENTUM_DECAY = 0.95
VARIANCE_DECAY = 0.995
COVARIANCE_DECAY = 0.99
WEIGHT_DECAY = 0.01


class Schedule:
    """The sizes of the next step. They are tensors, so that a recorded step can be replayed with new ones."""

    def __init__(self) -> None:
        self.step_size, self.shrink = zeros(), zeros() + 1

    def set(self, rate: float, done: int) -> None:
        self.step_size.fill_(rate * (1 - VARIANCE_DECAY ** (done + 1)) ** 0.5 / (1 - MOMENTUM_DECAY ** (done + 1)))
        self.shrink.fill_(1 - rate * WEIGHT_DECAY)


class Matrix:
    """Weights with their optimiser state. They stay within `limit`, and take steps `pace` times the usual."""

    def __init__(self, weights: torch.Tensor, limit: float | torch.Tensor, pace: float = 1) -> None:
        self.weights, self.pace = weights.contiguous(), pace
        self.high = zeros() + limit
        self.low = -self.high
        self.momenta, self.variances = torch.zeros_like(self.weights), torch.zeros_like(self.weights)
        self.basis = torch.eye(weights.shape[1], device=DEVICE)
        self.covariance = torch.zeros_like(self.basis)

    def state(self) -> list[torch.Tensor]:
        return [self.weights, self.momenta, self.variances, self.basis, self.covariance]

    def descend(self, gradient: torch.Tensor, schedule: Schedule) -> None:
        self.covariance.addmm_(gradient.T, gradient, beta=COVARIANCE_DECAY)
        step = gradient @ self.basis
        moments = self.momenta, self.variances, MOMENTUM_DECAY, VARIANCE_DECAY
        launch("adam", step.numel(), step, *moments, schedule.step_size)
        self.weights.mul_(schedule.shrink).addmm_(step, self.basis.T, alpha=-self.pace).clamp_(self.low, self.high)

    def renew_basis(self) -> None:
        basis = torch.linalg.eigh(self.covariance.double()).eigenvectors.float()
        turn = self.basis.T @ basis
        self.momenta.copy_(self.momenta @ turn)
        self.variances.copy_(self.variances @ turn.square())
        self.basis.copy_(basis)
