"""How the model becomes bytes on flash (`store`), and how it comes back (`opening`)."""
