"""A denoising autoencoder of narrow windows: it grows wilds from noise, and mends, scores and packs any level."""
