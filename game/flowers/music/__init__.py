"""From a flower's song to sound: phrases, their arrangement for each place, and the instruments that play them."""
