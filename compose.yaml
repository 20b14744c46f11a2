# Neo4j in Docker, for those who prefer it to the server that Filingraph starts by itself:
#   export NEO4J_URI=bolt://127.0.0.1:7687 NEO4J_PASSWORD=<at least 8 characters>
#   docker compose up -d
services:
  neo4j:
    image: neo4j:2026.08.1-community
    ports:
      - "127.0.0.1:7687:7687"
      - "127.0.0.1:7474:7474" # Neo4j Browser
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD first}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
