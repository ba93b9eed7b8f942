"""The screens. Each shows state and sends actions; the rules live below."""
