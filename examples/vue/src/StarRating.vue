<script setup lang="ts">
defineProps<{ label: string; stars: number }>();
</script>

<template>
  <div>{{ label }}: {{ '★'.repeat(stars).padEnd(5, '☆') }}</div>
</template>
