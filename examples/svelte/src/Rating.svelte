<script lang="ts">
  let { label, stars }: { label: string; stars: number } = $props();
</script>

<div>{label}: {'★'.repeat(stars).padEnd(5, '☆')}</div>
