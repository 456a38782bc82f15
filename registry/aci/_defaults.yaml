publisher: Automobile Club d'Italia
frequency: annual
