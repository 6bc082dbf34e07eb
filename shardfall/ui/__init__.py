"""What players see. It only sends commands to `Game`, and draws scenes and logs."""
