"""From an inspector's words to findings: passage → sightings → matches → facts → judgement."""
